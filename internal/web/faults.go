package web

import (
	"net/url"
	"strings"

	"parlour/hw"
	"parlour/internal/device/config"
)

// parts is a group of parts that can all have the same faults.
type parts struct {
	Title string   `json:"title"`
	Parts []string `json:"parts"`
	Kinds []string `json:"kinds"`
}

// partsOf lists what the page offers to break.
func partsOf(c config.Config) []parts {
	var chips, cells []parts
	var buses []string
	add := func(list *[]parts, title, kinds string, names ...string) {
		*list = append(*list, parts{title, names, strings.Fields(kinds)})
	}
	if c.Hall.Fitted {
		add(&chips, "The converter", "absent", "adc")
		add(&chips, "The multiplexers", "dead", []string{"mux0", "mux1"}[:min(2, (c.Hall.Files*c.Hall.Ranks+12)/13)]...)
		add(&cells, "Hall sensors", "stuck dead noisy weak reversed open", cellNames(hw.Cell{Board: hw.Hall}, c.Sizes()[hw.Hall])...)
		buses = append(buses, c.Hall.SPI)
	}
	if c.Reed.Fitted {
		add(&cells, "Reeds", "stuck dead noisy diodeless", cellNames(hw.Cell{Board: hw.Reed}, c.Sizes()[hw.Reed])...)
		if c.Reed.Expanders() {
			add(&chips, "The expanders", "absent reset", "ranks", "files")
		} else if c.Reed.Driver != config.GPIO {
			add(&chips, "The shift registers", "absent", "registers")
		}
		if c.Reed.Bus() != "" {
			buses = append(buses, c.Reed.Bus())
		}
	}
	for _, chain := range c.Chains() {
		buses = append(buses, chain.SPI)
	}
	for i, bus := range buses {
		buses[i] = hw.Node(bus)
	}
	add(&chips, "Buses", "eio", buses...)
	add(&chips, "The supply", "low", "power")
	return append(chips, cells...)
}

func (v *virtual) fault(form url.Values) error {
	part, kind := strings.ToLower(form.Get("part")), form.Get("kind")
	err := v.model.Fault(part, kind)
	if err == nil {
		v.broken[part] = kind
	}
	return err
}

func (v *virtual) mend(form url.Values) error {
	part := strings.ToLower(form.Get("part"))
	delete(v.broken, part)
	return v.model.Mend(part)
}
