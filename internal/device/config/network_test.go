package config

import (
	"reflect"
	"strings"
	"testing"
)

func TestFarPlayIsOffUnlessAskedFor(t *testing.T) {
	if got, want := Reference().Far, (Far{Listen: ":8156"}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAddressesAreReadAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]Far{
		`listen = 9000`:                                {Listen: ":9000"},
		`listen = " LocalHost:9000"`:                   {Listen: "localhost:9000"},
		`listen = "[::1]:0"`:                           {Listen: "[::1]:0"},
		`address = "HTTPS://Table.Example.org/"`:       {Listen: ":8156", Address: "https://table.example.org"},
		`address = " http://[fd00::7]:8156 "`:          {Listen: ":8156", Address: "http://[fd00::7]:8156"},
		`address = "http://[fd00::7]"`:                 {Listen: ":8156", Address: "http://[fd00::7]"},
		`address = "https://example.org:8443/My/Den/"`: {Listen: ":8156", Address: "https://example.org:8443/My/Den"},
	} {
		cfg, err := Parse("t.toml", []byte("[far]\n"+text))
		if err != nil || cfg.Far != want {
			t.Errorf("%s gives %+v, %v", text, cfg.Far, err)
		}
		if again, err := Parse("t.toml", []byte(cfg.TOML())); err != nil || again.Far != want {
			t.Errorf("%s is written so that it gives %+v, %v", text, again.Far, err)
		}
	}
	cfg, err := Parse("t.toml", []byte(`web.hosts = ["Den.Example.org.", " den ", "100.64.0.7"]`))
	if want := []string{"den.example.org", "den", "100.64.0.7"}; err != nil || !reflect.DeepEqual(cfg.Web.Hosts, want) {
		t.Errorf("the hosts are %q, %v", cfg.Web.Hosts, err)
	}
}

func TestBadAddressesAreRefusedWithAnExample(t *testing.T) {
	for key, values := range map[string][]string{
		"far.listen": {"", ":", ":65536", "den", "den.example:8156", "http://127.0.0.1:8156"},
		"far.address": {
			"table.example.org", "table.example.org:8156", "ftp://example.org", "https://", "http://example.org:0", "http://example.org:",
			"https://me:word@example.org", "https://example.org/?a", "https://example.org/far/#secret", "https://example.org/a b",
			"https://example.org/../a", "https://" + strings.Repeat("a", 300),
		},
		"web.hosts": {"", "*", "*.example.org", "https://example.org", "example.org:443", "a, b"},
	} {
		for _, value := range values {
			_, err := Parse("t.toml", []byte(key+` = "`+value+`"`))
			if err == nil || !strings.Contains(err.Error(), "line 1: "+key) || !strings.Contains(err.Error(), "such as") {
				t.Errorf("%s = %q gives %v", key, value, err)
			}
		}
	}
}
