package metrics

import (
	"fmt"
	"io"
	"strings"

	"github.com/VictoriaMetrics/metrics"
)

// family is a metric, with all the series that its labels make. It exists because the library writes no help text.
type family struct{ kind, name, help string }

func (f family) describe(w io.Writer) {
	fmt.Fprintf(w, "# HELP %s %s\n# TYPE %[1]s %[3]s\n", f.name, f.help, f.kind)
}

// series names one of the family's series. Its arguments are each label followed by its value.
func (f family) series(labels ...string) string {
	if len(labels) == 0 {
		return f.name
	}
	var pairs []string
	for i := 0; i < len(labels); i += 2 {
		pairs = append(pairs, fmt.Sprintf("%s=%q", labels[i], labels[i+1]))
	}
	return f.name + "{" + strings.Join(pairs, ",") + "}"
}

func (f family) write(w io.Writer, value int, labels ...string) {
	metrics.WriteGaugeUint64(w, f.series(labels...), uint64(value))
}

// storedFamily is a family whose values are kept between scrapes.
type storedFamily struct {
	family
	*metrics.Set
}

func newStoredFamily(kind, name, help string) storedFamily {
	return storedFamily{family{kind, name, help}, metrics.NewSet()}
}

func (t storedFamily) counter(labels ...string) *metrics.Counter {
	return t.GetOrCreateCounter(t.series(labels...))
}
