// Package textfile reads text as editors save it: UTF-8 or, after a byte order mark,
// UTF-16. What comes out has no mark. Bytes that are not UTF-8 pass unchanged.
package textfile

import (
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// Reader decodes a stream.
func Reader(r io.Reader) io.Reader { return transform.NewReader(r, decoder()) }

// Decode decodes a whole file.
func Decode(file []byte) []byte {
	text, _, _ := transform.Bytes(decoder(), file) // bad UTF-16 becomes U+FFFD, and is no error
	return text
}

// ReadUpTo reads a file's bytes, undecoded. It stops one byte after the limit, so that
// the caller can tell a file that is too large.
func ReadUpTo(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit+1))
}
