//go:build fakepi

package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"

	"parlour/internal/play/far"
)

// farClient calls a host as a far player's browser does, on connections of its own.
type farClient struct {
	routes, secret string
	http           *http.Client
}

func newFarClient(link string) farClient {
	routes, secret, _ := strings.Cut(link, "#")
	return farClient{routes, secret, &http.Client{Transport: new(http.Transport)}}
}

func (c farClient) request(ctx context.Context, method, route string, body []byte) (status int, answer []byte, err error) {
	request := must(http.NewRequestWithContext(ctx, method, c.routes+route, bytes.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+c.secret)
	response, err := c.http.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	answer, err = io.ReadAll(response.Body)
	return response.StatusCode, answer, err
}

// poll waits for a state that does not have a tag.
func (c farClient) poll(ctx context.Context, after string) (s far.State, err error) {
	status, answer, err := c.request(ctx, http.MethodGet, "state?after="+after, nil)
	if err != nil || status != http.StatusOK {
		return s, fmt.Errorf("a poll gave %d %s, %v", status, answer, err)
	}
	return s, json.Unmarshal(answer, &s)
}

func (c farClient) state(after string) far.State { return must(c.poll(context.Background(), after)) }

func (c farClient) order(ctx context.Context, o far.Order) (status int) {
	status, _, _ = c.request(ctx, http.MethodPost, "order", must(json.Marshal(o))) // a failure has no status
	return status
}

// watch keeps a poll waiting, as an open page does, until ctx ends.
func (c farClient) watch(ctx context.Context) {
	var s far.State
	for err := error(nil); err == nil; {
		s, err = c.poll(ctx, s.Tag)
	}
}
