package guest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"parlour/internal/play/command"
	"parlour/internal/play/far"
	"parlour/internal/play/houserules"
)

const (
	longestState = 256 << 10 // some 5,000 moves, and less than a line of a trace may have
	sendTime     = 5 * time.Second
)

// client calls just the address that it is given. It uses no proxy, and follows no redirection.
var client = &http.Client{
	Transport:     &http.Transport{MaxResponseHeaderBytes: 16 << 10, IdleConnTimeout: 25 * time.Second, TLSHandshakeTimeout: 10 * time.Second},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// HTTP is the Caller of a real table.
type HTTP struct{}

// Poll implements Caller.
func (HTTP) Poll(to Destination, q far.Query) (<-chan Answer, func()) {
	ctx, cancel := context.WithTimeout(context.Background(), pollTime)
	answer := make(chan Answer, 1)
	go func() {
		status, body, err := request(ctx, to, http.MethodGet, "state?"+q.Encode(), nil)
		answer <- answerOf(status, body, err)
	}()
	return answer, cancel
}

// Send implements Caller.
func (HTTP) Send(to Destination, o far.Order) {
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), sendTime)
		defer cancel()
		body, _ := json.Marshal(o) // it is a number and two strings
		request(ctx, to, http.MethodPost, "order", body)
	}()
}

func request(ctx context.Context, to Destination, method, route string, body []byte) (status int, answer []byte, err error) {
	host, secret, err := to()
	if err != nil {
		return 0, nil, err
	}
	r, err := http.NewRequestWithContext(ctx, method, host+route, bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	r.Header.Set("Authorization", "Bearer "+secret)
	r.Header.Set("Content-Type", "application/json")
	response, err := client.Do(r)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	answer, err = io.ReadAll(io.LimitReader(response.Body, longestState)) // one that is cut short is no longer JSON
	return response.StatusCode, answer, err
}

// answerOf tells a link that the host itself does not know from any other failure, such as a proxy's.
func answerOf(status int, body []byte, err error) Answer {
	var refusal struct{ Code string }
	isUnknown := status == http.StatusNotFound && json.Unmarshal(body, &refusal) == nil && refusal.Code == "wrong-link"
	switch {
	case isUnknown, errors.Is(err, ErrNoLink):
		return Answer{&far.State{Status: far.Gone}}
	case err != nil, status != http.StatusOK:
		return Answer{}
	}
	return Answer{ReadState(body)}
}

// ReadState reads a host's answer. It returns nil if that is no state, or holds text that is not fit for a recording.
func ReadState(body []byte) *far.State {
	state := new(far.State)
	if json.Unmarshal(body, state) != nil || state.Version != far.Version || state.Skipped != 0 {
		return nil
	}
	const longestTag = 64
	recorded := command.Command{Verb: command.Host, Host: command.HostNews{State: state}}.String()
	isTooLong := len(state.Tag) > longestTag || len(recorded) > longestState
	if isTooLong || strings.ContainsFunc(recorded, func(r rune) bool { return !houserules.Printable(r) }) {
		return nil
	}
	return state
}
