package links

import (
	"strings"
	"testing"
)

const secret = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

func TestALinkIsReadHoweverItWasPasted(t *testing.T) {
	const host = "http://table.example:8156/far/"
	link := Address("http://table.example:8156/", secret)
	for pasted, want := range map[string]string{
		link:                                   host,
		"\ufeff \t" + link + "\r\n":            host,
		"\u00a0" + link + "\u200b":             host,
		"\u202a" + link + "\u202c":             host,
		link[:20] + "\r\n  " + link[20:]:       host,
		link[:40] + "\u00ad" + link[40:]:       host,
		"<" + link + ">":                       host,
		"(" + link + "),":                      host,
		"“" + link + "”.":                      host,
		"‘" + link + "’!":                      host,
		"`" + link + "`":                       host,
		strings.ToLower(link):                  host,
		strings.ToUpper(link):                  host,
		Address("http://[::1]:81", secret):     "http://[::1]:81/far/",
		Address("https://a.example/T", secret): "https://a.example/T/far/",
	} {
		got, gotSecret, err := ParseAddress(pasted)
		if err != nil || got.String() != want || gotSecret != secret {
			t.Errorf("%q is read as %v, %q, %v", pasted, got, gotSecret, err)
		}
	}
}

func TestWhatIsNoLinkIsRefusedAndNotQuoted(t *testing.T) {
	const base = "http://table.example"
	link := Address(base, secret)
	for pasted, cause := range map[string]string{
		"":                                  "not a link",
		secret:                              "not a link",
		strings.TrimPrefix(link, "http://"): "not a link",
		Address("ftp://a.example", secret):  "not a link",
		Address("file://", secret):          "not a link",
		Address(base+":port", secret):       "not a link",
		link + "%zz":                        "not a link",
		base + "/play#" + secret:            "not the link of a far seat",
		base + "/far/?to=a#" + secret:       "not the link of a far seat",
		base + "/far/" + secret:             "not the link of a far seat",
		Address("http://friend.example@a.example", secret): "not the link of a far seat",
		base + "/far/":                    "missing or mistyped",
		link[:len(link)-1]:                "missing or mistyped",
		link[:len(link)-1] + "0":          "missing or mistyped",
		link + " " + link:                 "missing or mistyped",
		link + strings.Repeat(" ", 1<<20): "too long",
	} {
		_, _, err := ParseAddress(pasted)
		if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), secret[:8]) {
			t.Errorf("%.80q: the error is %v", pasted, err)
		}
	}
}
