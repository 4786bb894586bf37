package trace

import (
	"bufio"
	"bytes"
	"io"
	"unicode"

	"parlour/internal/sys/textfile"
)

// scanLines reads text as editors save it, with lines that end in LF, CRLF or CR.
func scanLines(text io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(textfile.Reader(text))
	lines.Buffer(nil, maxLine)
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		cr := bytes.IndexByte(data, '\r')
		if cr >= 0 && cr+1 < len(data) && data[cr+1] != '\n' && bytes.IndexByte(data[:cr], '\n') < 0 {
			return cr + 1, data[:cr], nil
		}
		return bufio.ScanLines(data, atEOF)
	})
	return lines
}

// isBlank also takes the unseen marks that joining and saving files leaves behind.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' || r == '\x1a'
}
