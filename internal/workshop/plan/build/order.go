package build

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"parlour/internal/device/config"
)

// Order is all that a table is made of.
type Order []item

type item struct {
	quantity            int
	what, maker, number string
}

// Parts counts the netlist's components, and adds the sheets, pieces and magnets.
func Parts(cfg config.Config) (Order, error) {
	n, err := Wire(cfg)
	if err != nil {
		return nil, err
	}
	all, err := boards(cfg)
	if err != nil {
		return nil, err
	}
	var o Order
	for _, c := range n.components {
		o.add(item{1, c.what, c.maker, c.number})
	}
	slices.SortStableFunc(o, func(a, b item) int { return strings.Compare(strings.ToLower(a.what), strings.ToLower(b.what)) })
	for _, b := range all {
		for _, s := range b.sheets() {
			o.add(item{quantity: 1, what: fmt.Sprintf("%s board's %s: %s, %g × %g × %g mm",
				b.title(), s.name, s.material, b.width(), b.length(), s.depth)})
		}
		o.add(item{quantity: len(b.screws()), what: "M3 screw and nut, of nylon or brass: steel would pull the pieces"})
		for _, p := range b.pieces {
			o.add(item{quantity: p.count, what: fmt.Sprintf("%s board's %s: translucent, %g mm wide, printed",
				b.title(), p.title(), p.width)})
			o.add(item{quantity: p.count, what: fmt.Sprintf("disc magnet, %g×%g mm, N42, with its poles on its faces",
				b.Magnet.Diameter, b.Magnet.Height)})
		}
	}
	return o, nil
}

// add adds an item, or its quantity to an equal item that is there already.
func (o *Order) add(more item) {
	if i := slices.IndexFunc(*o, func(it item) bool { return it.what == more.what && it.number == more.number }); i >= 0 {
		(*o)[i].quantity += more.quantity
	} else {
		*o = append(*o, more)
	}
}

// Write lists the order for people.
func (o Order) Write(w io.Writer) error {
	t := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(t, "Count\tMaker and number\tPart")
	for _, it := range o {
		fmt.Fprintf(t, "%5d\t%s\t%s\n", it.quantity, strings.TrimSpace(it.maker+" "+it.number), it.what)
	}
	fmt.Fprint(t, `
Calculated from the configuration: no table has been built. (E) marks an estimate.
Add spares, wire, prototyping board, sockets and film for the mats. Build one cell before you buy the rest.
`)
	return t.Flush()
}

// WriteCSV lists the order for a spreadsheet or a distributor.
func (o Order) WriteCSV(w io.Writer) error {
	rows := [][]string{{"quantity", "maker", "part_number", "description"}}
	for _, it := range o {
		number, unchecked := strings.CutSuffix(it.number, " (E)") // a distributor would not match a number with this mark
		if unchecked {
			it.what += " (E)"
		}
		rows = append(rows, []string{strconv.Itoa(it.quantity), it.maker, number, it.what})
	}
	return csv.NewWriter(w).WriteAll(rows)
}
