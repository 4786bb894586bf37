package settings

import (
	"bytes"
	"regexp"
	"strings"

	"parlour/internal/sys/textfile"
)

// upgradeVersion1 turns the text of a last good copy of version 1 into TOML with the same meaning.
//
// Such a copy is the user's file, byte for byte, from a release that also accepted curly quotes, lengths without
// quotes and more. If an upgrade refuses the file itself, it is this copy that keeps the table running.
func upgradeVersion1(stored []byte) []byte {
	text := bytes.ToValidUTF8(textfile.Decode(stored), []byte("?"))
	text = []byte(version1Characters.Replace(string(text)))
	return version1Length.ReplaceAll(text, []byte(`$1"$2"`))
}

var version1Characters = strings.NewReplacer(
	"\r\n", "\n", "\r", "\n",
	"\ufeff", "", "\u200b", "", "\x1a", "", "\u00a0", " ",
	"“", `"`, "”", `"`, "‘", "'", "’", "'",
)

// version1Length captures the key and the value of a line such as gap = 5,5 mm.
var version1Length = regexp.MustCompile(
	`(?im)^([ \t]*(?:pitch|magnet|gap|play|offset|angle|closes[_-]at)[ \t]*=[ \t]*)([-+.\d][^"\\#\n]*)`)
