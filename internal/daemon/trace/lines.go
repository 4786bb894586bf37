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
		// bufio.ScanLines knows LF and CRLF. A CR is known to stand alone only once the next byte has been read.
		end := bytes.IndexAny(data, "\r\n")
		endsInCR := end >= 0 && data[end] == '\r'
		if endsInCR && end+1 < len(data) && data[end+1] != '\n' {
			return end + 1, data[:end], nil
		}
		return bufio.ScanLines(data, atEOF)
	})
	return lines
}

// isBlank reports whether r is a space, or one of the invisible marks that joining and saving files leave behind.
func isBlank(r rune) bool {
	const byteOrderMark, zeroWidthSpace, dosEndOfFile = '\ufeff', '\u200b', '\x1a'
	switch r {
	case byteOrderMark, zeroWidthSpace, dosEndOfFile:
		return true
	}
	return unicode.IsSpace(r)
}
