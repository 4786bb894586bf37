package journal

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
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

// checksum is the CRC-32 of every line so far, without their own checksums. So a line is valid only in its own place,
// and one that is missing or moved is noticed.
type checksum uint32

// after returns the checksum once a line with this text is added.
func (c checksum) after(text string) checksum {
	return checksum(crc32.Update(uint32(c), crc32.IEEETable, []byte(text+"\n")))
}

// encode returns the bytes of lines that follow c, and the checksum after them.
func (c checksum) encode(lines []string) ([]byte, checksum) {
	var data []byte
	for _, text := range lines {
		c = c.after(text)
		data = fmt.Appendf(data, "%s\t%08x\n", text, uint32(c))
	}
	return data, c
}

// decode returns the text of a line and the checksum after it. It reports false unless the line ends in that checksum.
func (c checksum) decode(line []byte) (text string, next checksum, ok bool) {
	n := len(line) - sumWidth
	if n < 0 || line[n] != '\t' {
		return "", c, false
	}
	text = string(line[:n])
	next = c.after(text)
	// This is "%08x" without fmt, which would be much of the cost of reading a folder of games.
	want := hex.AppendEncode(make([]byte, 0, sumWidth), binary.BigEndian.AppendUint32(make([]byte, 0, 4), uint32(next)))
	return text, next, bytes.Equal(line[n+1:], want)
}

// encode returns the bytes of a whole file, and its last checksum. The game's number is in the first line only so that
// no two games share their checksums. It is never read back, because a file may be renamed.
func encode(id int, records []string, waiting ...int) ([]byte, checksum) {
	first := fmt.Sprintf(header+" game %d", version, id)
	if len(waiting) > 0 {
		first += waitingMark + strings.Trim(fmt.Sprint(waiting), "[]")
	}
	return checksum(0).encode(append([]string{first}, records...))
}

// firstLine is what a file says of itself. It is zero if that cannot be read.
type firstLine struct {
	version int
	waiting []int // the numbers of the games that were waiting when this one began
}

// decode returns the valid records at the start of a file. It also returns ErrDamaged if anything follows them, other
// than the unfinished line that a power cut leaves.
func decode(data []byte) ([]string, error) {
	_, records, err := decodeFile(data)
	return records, err
}

// decodeFile is like decode, but also returns what the first line says.
func decodeFile(data []byte) (head firstLine, records []string, err error) {
	var sum checksum
	number := 0
	for raw := range bytes.Lines(bytes.TrimPrefix(data, []byte(byteOrderMark))) {
		number++
		line := bytes.TrimRight(raw, " \t\r\n")
		if len(line) == 0 {
			continue
		}
		text, next, ok := sum.decode(line)
		pastFirstLine := head.version != 0
		switch {
		case !ok && pastFirstLine && torn(sum, raw):
			return head, records, nil
		case !ok:
			return head, records, fmt.Errorf("%w at line %d", ErrDamaged, number)
		case pastFirstLine:
			records = append(records, text)
		default:
			if head, err = parseFirstLine(text); err != nil {
				return head, nil, err
			}
		}
		sum = next
	}
	return head, records, nil
}

// torn reports whether an invalid line is only a write that a power cut interrupted. Such a line can be dropped
// silently, because the players never saw its result.
func torn(sum checksum, raw []byte) bool {
	last := len(raw) - 1
	_, _, onlyNewlineDamaged := sum.decode(raw[:last])
	if onlyNewlineDamaged || raw[last] == '\n' {
		return false // it was written to its end
	}
	// Bytes that are not text, such as zeros, may have replaced what was there. If there is room in them for two
	// records, the first may have been synced and shown, so they count as damage.
	return len(raw) < 2*shortestLine || isText(raw)
}

// isText reports whether raw could begin a line. It may end within a character.
func isText(raw []byte) bool {
	for utf8.FullRune(raw) {
		r, size := utf8.DecodeRune(raw)
		invalid := r == utf8.RuneError && size == 1
		control := unicode.IsControl(r) && r != '\t'
		if invalid || control {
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
