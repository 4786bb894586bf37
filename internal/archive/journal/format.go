package journal

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	version = 3

	// firstWithParkedGames is the first version in which a game other than the newest can go on.
	firstWithParkedGames = 3

	// header is the first line of a file. Later versions must keep its first three
	// words and its checksum, which tell a newer file from a damaged one.
	header      = "parlour journal %d"
	waitingMark = " waiting "
	sumWidth    = len("\t01234567")

	// byteOrderMark is what some editors put before UTF-8 text. docs/formats.md promises that it is harmless.
	byteOrderMark = "\ufeff"

	// shortestLine is that of the shortest record, such as "back".
	shortestLine = len("back") + sumWidth + len("\n")
)

// Errors of a game's file.
var (
	ErrDamaged = errors.New("the file is damaged")
	ErrNewer   = errors.New("the file was written by a newer Parlour: upgrade to read it")
)

// chain is the CRC-32 of every line so far, without the checksums, so that a
// line is only sound in its own place.
type chain uint32

func (c chain) after(text string) chain {
	return chain(crc32.Update(uint32(c), crc32.IEEETable, []byte(text+"\n")))
}

// encode writes lines that follow c, and returns the chain after them.
func (c chain) encode(lines []string) ([]byte, chain) {
	var data []byte
	for _, text := range lines {
		c = c.after(text)
		data = fmt.Appendf(data, "%s\t%08x\n", text, uint32(c))
	}
	return data, c
}

// decode returns the text of a line, if the line follows c.
func (c chain) decode(line []byte) (string, bool) {
	n := len(line) - sumWidth
	if n < 0 {
		return "", false
	}
	text := string(line[:n])
	return text, string(line[n:]) == fmt.Sprintf("\t%08x", uint32(c.after(text)))
}

// encode writes a whole file. The game's number only makes the chain its own: a
// file may be renamed.
func encode(id int, records []string, waiting ...int) ([]byte, chain) {
	first := fmt.Sprintf(header+" game %d", version, id)
	if len(waiting) > 0 {
		first += waitingMark + strings.Trim(fmt.Sprint(waiting), "[]")
	}
	return chain(0).encode(append([]string{first}, records...))
}

// firstLine is what a file says of itself. It is zero if that cannot be read.
type firstLine struct {
	version int
	waiting []int // the numbers of the games that were waiting when this one began
}

// decode returns the sound records at the start of a file, and ErrDamaged if
// anything follows them but the torn line that a power cut leaves.
func decode(data []byte) ([]string, error) {
	_, records, err := decodeFile(data)
	return records, err
}

// decodeFile is decode, with the first line too.
func decodeFile(data []byte) (head firstLine, records []string, err error) {
	var sum chain
	number := 0
	for raw := range bytes.Lines(bytes.TrimPrefix(data, []byte(byteOrderMark))) {
		number++
		line := bytes.TrimRight(raw, " \t\r\n")
		if len(line) == 0 {
			continue
		}
		text, ok := sum.decode(line)
		switch begun := head.version != 0; {
		case !ok && begun && torn(sum, raw):
			return head, records, nil
		case !ok:
			return head, records, fmt.Errorf("%w at line %d", ErrDamaged, number)
		case begun:
			records = append(records, text)
		default:
			if head, err = parseFirstLine(text); err != nil {
				return head, nil, err
			}
		}
		sum = sum.after(text)
	}
	return head, records, nil
}

// torn reports whether an unsound line is just one that was never finished. It is
// not if it was whole until its newline was damaged. Nor is it if it has bytes that
// were never written, such as zeros, and room for two records: those may have been
// synced and shown, and nothing tells them from an append that was cut short.
func torn(sum chain, raw []byte) bool {
	last := len(raw) - 1
	if _, whole := sum.decode(raw[:last]); whole || raw[last] == '\n' {
		return false
	}
	return len(raw) < 2*shortestLine || isText(raw)
}

// isText reports whether raw could begin a line. It may end within a character.
func isText(raw []byte) bool {
	for utf8.FullRune(raw) {
		r, size := utf8.DecodeRune(raw)
		if r == utf8.RuneError && size == 1 || unicode.IsControl(r) && r != '\t' {
			return false
		}
		raw = raw[size:]
	}
	return true
}

func parseFirstLine(text string) (head firstLine, err error) {
	if _, err := fmt.Sscanf(text, header, &head.version); err != nil || head.version < 1 {
		return firstLine{}, fmt.Errorf("%w at line 1", ErrDamaged)
	}
	if head.version > version {
		return firstLine{}, ErrNewer
	}
	_, numbers, _ := strings.Cut(text, waitingMark)
	for word := range strings.FieldsSeq(numbers) {
		if id, err := strconv.Atoi(word); err == nil {
			head.waiting = append(head.waiting, id)
		}
	}
	return head, nil
}

// oneLine keeps a record from being read as two.
var oneLine = strings.NewReplacer("\n", " ", "\r", " ").Replace
