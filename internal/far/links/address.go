package links

import (
	"errors"
	"net/url"
	"regexp"
	"strings"
	"unicode"
)

// Path is where a host's far routes begin.
const Path = "/far/"

const longestAddress = 512

var secretPattern = regexp.MustCompile(`^[A-Z2-7]{26}$`)

// Address writes a link for people. A browser sends nobody what follows the #, so the secret is in no proxy's log.
func Address(base, secret string) string { return strings.TrimRight(base, "/") + Path + "#" + secret }

// ReadSecret tidies a secret, and reports whether it could be one.
func ReadSecret(text string) (secret string, wellFormed bool) {
	secret = strings.ToUpper(strings.TrimSpace(text))
	return secret, secretPattern.MatchString(secret)
}

// tidy takes off what mail and messages add to a link: line breaks, invisible marks, and punctuation around it.
func tidy(pasted string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.White_Space, unicode.Cf) {
			return -1
		}
		return r
	}, pasted)
	return strings.TrimFunc(visible, func(r rune) bool { return r != '/' && unicode.In(r, unicode.Punct, unicode.Symbol) })
}

func isWebAddress(u *url.URL) bool {
	return u.Hostname() != "" && (u.Scheme == "http" || u.Scheme == "https")
}

// ParseAddress reads a link as somebody has pasted it. The host's address ends in Path. No error repeats the text.
func ParseAddress(pasted string) (host *url.URL, secret string, err error) {
	if len(pasted) > longestAddress {
		return nil, "", errors.New("that is too long for a link: paste the link alone")
	}
	host, err = url.Parse(tidy(pasted))
	if err != nil || !isWebAddress(host) {
		return nil, "", errors.New("that is not a link: paste all of it, from http")
	}
	if !strings.HasSuffix(strings.ToLower(host.Path), Path) || host.User != nil || host.RawQuery != "" {
		return nil, "", errors.New("that is not the link of a far seat: paste the one that the other table gave, which has /far/# in it")
	}
	secret, wellFormed := ReadSecret(host.Fragment)
	if !wellFormed {
		return nil, "", errors.New("the end of that link is missing or mistyped: paste all of it, with the 26 letters after the #")
	}
	prefix := host.Path[:len(host.Path)-len(Path)]
	return &url.URL{Scheme: host.Scheme, Host: strings.ToLower(host.Host), Path: prefix + Path}, secret, nil
}
