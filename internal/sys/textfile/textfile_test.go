package textfile

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestFilesComeOutAsUTF8(t *testing.T) {
	for file, want := range map[string]string{
		"":                               "",
		"a":                              "a",
		"caf\xe9\r\n":                    "caf\xe9\r\n",
		"\ufeffé":                        "é",
		"\xff\xfe\xe9\x00\n\x00":         "é\n",
		"\xfe\xff\x00\xe9\xd8<\xdf\xb2":  "é🎲",
		"\xff\xfea\x00\x00\xd8b\x00\x00": "a\ufffdb\ufffd",
	} {
		streamed, err := io.ReadAll(Reader(iotest.OneByteReader(strings.NewReader(file))))
		if whole := Decode([]byte(file)); string(whole) != want || string(streamed) != want || err != nil {
			t.Errorf("%q gives %q, and as a stream %q, %v; want %q", file, whole, streamed, err, want)
		}
	}
}
