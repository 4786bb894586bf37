package trace

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/hw"
	"parlour/internal/play/command"
)

// Reader reads a trace a line at a time, so its length costs no memory.
type Reader struct {
	Header

	lines *bufio.Scanner
	line  int           // the number of the line last read
	bytes int           // how many have been read
	ahead string        // the first action, read while looking for the header's end
	at    time.Duration // the time of the last action
}

// Error is a line that makes no sense.
type Error struct {
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// ErrTooLong is a trace of more than MaxBytes.
var ErrTooLong = fmt.Errorf("a trace may have %d MB at most: split it, or cut off its end", MaxBytes>>20)

// NewReader reads the header, which ends at the first line that does not begin with a letter.
func NewReader(text io.Reader) (*Reader, error) {
	r := &Reader{lines: scanLines(text)}
	var position string // parsed last, because its game may be named after it
	var positionLine int
	seen := map[string]bool{}
	for {
		line, err := r.next()
		if err != nil && err != io.EOF {
			return nil, err
		}
		if line == "" || !isLetter(line[0]) {
			r.ahead = line
			break
		}
		key, value := cutWord(line)
		key = strings.ToLower(key)
		onlyOnce := key == "game" || key == "position" || key == "seed"
		switch {
		case r.bytes > maxHeader:
			err = fmt.Errorf("a header may have %d MB at most: give fewer spins and a seed", maxHeader>>20)
		case onlyOnce && seen[key]:
			err = fmt.Errorf("%s is given twice: keep one", key)
		case key == "position":
			position, positionLine = uncomment(value), r.line
		default:
			err = r.set(key, value)
		}
		if err != nil {
			return nil, &Error{r.line, err}
		}
		seen[key] = true
	}
	if positionLine != 0 {
		if err := r.setPosition(position); err != nil {
			return nil, &Error{positionLine, err}
		}
	}
	return r, nil
}

// set takes in one line of the header, other than the position.
func (h *Header) set(key, value string) (err error) {
	switch key {
	case "game":
		h.Game, err = games.Find(uncomment(value))
	case "seed":
		if h.Seed, err = strconv.ParseUint(uncomment(value), 10, 64); err != nil {
			err = fmt.Errorf("%.20q is not a seed: write a whole number, as in seed 7", uncomment(value))
		}
	case "spins":
		for word := range strings.FieldsSeq(uncomment(value)) {
			spin, err := engine.ParseSpin(word)
			if err != nil {
				return err
			}
			h.Spins = append(h.Spins, spin)
		}
	case "config", "stored":
		quoted, _ := strconv.QuotedPrefix(value)
		text, err := strconv.Unquote(quoted)
		if err != nil {
			return fmt.Errorf("%s takes its text in double quotes, as run --record writes it", key)
		}
		if key == "config" {
			h.Config += text + "\n"
		} else {
			h.Stored = append(h.Stored, text)
		}
	default:
		err = fmt.Errorf("%.20q begins no line: write game, position, spins or seed, "+
			"or a time and an action, as in 1.5 lift reed:c4", key)
	}
	return err
}

func (h *Header) setPosition(text string) (err error) {
	if h.Game == nil {
		return errors.New("a position needs its game: add a line such as game checkers")
	}
	h.Position, err = h.Game.Parse(text)
	return err
}

// Read returns the next action, or io.EOF.
func (r *Reader) Read() (Action, error) {
	line := r.ahead
	r.ahead = ""
	if line == "" {
		var err error
		if line, err = r.next(); err != nil {
			return Action{}, err
		}
	}
	a, err := parseAction(uncomment(line))
	if err == nil && a.At < r.at {
		err = fmt.Errorf("%v s comes after %v s: put the lines in the order of their times", a.At.Seconds(), r.at.Seconds())
	}
	if err != nil {
		return Action{}, &Error{r.line, err}
	}
	a.Line = r.line
	r.at = a.At
	return a, nil
}

// next returns the next line that is neither blank nor a comment.
func (r *Reader) next() (string, error) {
	for r.lines.Scan() {
		r.line++
		r.bytes += len(r.lines.Bytes()) + len("\n")
		if r.bytes > MaxBytes {
			return "", &Error{r.line, ErrTooLong}
		}
		if line := strings.TrimFunc(r.lines.Text(), isBlank); line != "" && line[0] != '#' {
			return line, nil
		}
	}
	switch err := r.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return "", &Error{r.line + 1, fmt.Errorf("a line may have %d kB at most: is this a trace?", maxLine>>10)}
	case err != nil:
		return "", err
	}
	return "", io.EOF
}

// forms says how each verb is written, and how many words may follow it.
var forms = map[Verb]struct {
	least, most int
	example     string
}{
	Place:    {1, 2, "place reed:c4, or place hall:c3 round"},
	Lift:     {1, 1, "lift reed:c4"},
	Press:    {1, 2, "press ok, or press ok 2.5 to hold it"},
	Fault:    {2, 2, "fault reed:c4 dead"},
	Mend:     {1, 1, "mend reed:c4"},
	Show:     {0, 0, "show"},
	PowerCut: {0, 0, "powercut"},
	Stop:     {0, 0, "stop"},
	Boot:     {0, 0, "boot"},
}

// parseAction reads a line such as "4.0 lift reed:h3". The line must not be blank.
func parseAction(line string) (a Action, err error) {
	words := strings.Fields(strings.ToLower(line))
	if a.At, err = parseSeconds(words[0]); err != nil {
		if isLetter(words[0][0]) {
			err = fmt.Errorf("%w, and put the header before the first action", err)
		}
		return a, err
	}
	var args []string
	if len(words) > 1 {
		a.Verb, args = Verb(words[1]), words[2:]
	}
	if a.Verb == Do { // the command keeps its letter case, which may matter in a position
		a.Command, err = command.Parse(strings.Join(strings.Fields(line)[2:], " "))
		return a, err
	}
	form, ok := forms[a.Verb]
	if !ok {
		return a, fmt.Errorf("%.20q is not an action: write place, lift, press, do, show, fault, mend, powercut or boot", a.Verb)
	}
	if len(args) < form.least || len(args) > form.most {
		return a, fmt.Errorf("after the time, write %s", form.example)
	}
	args = append(args, "", "") // an argument that was left out is empty
	err = a.setArguments(args[0], args[1])
	return a, err
}

// setArguments reads the words that follow the action's verb.
func (a *Action) setArguments(first, second string) (err error) {
	switch a.Verb {
	case Lift:
		a.Cell, err = hw.ParseCell(first)
	case Place:
		if a.Cell, err = hw.ParseCell(first); err == nil {
			a.Magnet, err = parseMagnet(a.Cell, second)
		}
	case Press:
		a.For = pressTime
		if a.Button, err = hw.ParseButton(first); err == nil && second != "" {
			a.For, err = parseSeconds(second)
		}
	case Fault, Mend:
		a.Part, a.Kind = first, second
	}
	return err
}

// parseMagnet reads a pawn's shape. On the reed board, which cannot tell shapes apart, it may be left out.
func parseMagnet(c hw.Cell, word string) (hw.Magnet, error) {
	switch {
	case word == "round", word == "" && c.Board == hw.Reed:
		return hw.Round, nil
	case word == "square":
		return hw.Square, nil
	}
	return hw.None, fmt.Errorf("a pawn is round or square: write place %s round", c)
}

func parseSeconds(word string) (time.Duration, error) {
	seconds, err := strconv.ParseFloat(word, 64)
	switch {
	case err != nil || math.IsNaN(seconds) || seconds < 0:
		return 0, fmt.Errorf("%.20q is not a time: write seconds, as in 1.5", word)
	case seconds > maxTime.Seconds():
		return 0, fmt.Errorf("%.20q is too late: a trace may last %v days at most", word, maxTime.Hours()/24)
	}
	return time.Duration(math.Round(seconds*1e6)) * time.Microsecond, nil
}

func cutWord(line string) (word, rest string) {
	word = strings.Fields(line)[0]
	return word, strings.TrimSpace(line[len(word):])
}

func uncomment(text string) string {
	text, _, _ = strings.Cut(text, "#")
	return strings.TrimSpace(text)
}

func isLetter(b byte) bool {
	lower := unicode.ToLower(rune(b))
	return 'a' <= lower && lower <= 'z'
}
