package config

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// errorOffset returns where in text the parser stopped.
func errorOffset(text []byte, err error) int {
	parserErr, ok := errors.AsType[*unstable.ParserError](err)
	if !ok || len(parserErr.Highlight) == 0 {
		return len(text)
	}
	// Highlight is a slice of text, so their capacities differ by its offset.
	return cap(text) - cap(parserErr.Highlight)
}

var leadingBoolean = regexp.MustCompile(`^(?i:true|false)\b`)

// lowerBooleans lets a file say True or FALSE, because the manual promises that letter case does not matter and TOML
// knows only true and false. It changes a word, in place, only where the parser has stopped at it. So it never
// touches valid TOML, a comment or text in quotes.
func lowerBooleans(text []byte) {
	var parser unstable.Parser
	for {
		parser.Reset(text)
		for parser.NextExpression() { // to the first error, or the end
		}
		word := leadingBoolean.Find(text[errorOffset(text, parser.Error()):])
		lower := bytes.ToLower(word)
		if bytes.Equal(word, lower) {
			return
		}
		copy(word, lower)
	}
}

const curlyQuotes = "“”„‘’"

// unquotedValue matches a line such as `gap = 0.5 cm # measured`, and captures its key and its value.
var unquotedValue = regexp.MustCompile(`^\s*([\w.-]+)\s*=\s*([^\s"'\[{#][^"'#]*?)\s*(?:#.*)?$`)

// explainSyntaxError gives the cause and the cure for text that stops being TOML at an offset.
func explainSyntaxError(text []byte, offset int, err error) string {
	before, rest := string(text[:offset]), string(text[offset:])
	lineBefore := before[strings.LastIndexByte(before, '\n')+1:]
	lineAfter, _, _ := strings.Cut(strings.Replace(rest, "\r\n", "\n", 1), "\n")
	line := lineBefore + lineAfter
	char, _ := utf8.DecodeRuneInString(lineAfter + "\n")

	// In name = "Den” the string is never closed, so the parser stops at the end of the line, or at the file's last byte.
	closedByCurlyQuote := len(lineAfter) <= 1 && strings.ContainsAny(line, curlyQuotes)
	invisible := !strconv.IsPrint(char) && char != '\n' && char != '\t'
	unquoted := unquotedValue.FindStringSubmatch(line)
	switch {
	case !utf8.ValidString(line) || char == 0: // UTF-16 with no byte-order mark is full of zeros
		return "this is not UTF-8 text: save the file as UTF-8"
	case char == '\r':
		return "a line ends in a carriage return alone: save the file with Unix (LF) or Windows (CRLF) line endings"
	case strings.ContainsRune(curlyQuotes, char) || closedByCurlyQuote:
		return `a curly quote cannot begin or end text: type a straight one, as in name = "Den"`
	case char == '\u00a0':
		return "there is a no-break space (U+00A0), as in text copied from a web page: type an ordinary space in its place"
	case invisible:
		return fmt.Sprintf("there is an invisible character (%U): delete it, or type the line again", char)
	case unquoted != nil:
		key, value := unquoted[1], unquoted[2]
		return fmt.Sprintf("the value is not a plain number, true or false: write it in quotes, as in %.40s = %.40q", key, value)
	}
	return fmt.Sprintf(`%v: write [section] or key = value, with text in quotes, as in spi = "SPI0.0"`, err)
}
