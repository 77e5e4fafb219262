package design

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/invopop/jsonschema"
	"go.yaml.in/yaml/v4"

	"simstudy/internal/decimal"
	"simstudy/internal/prose"
	"simstudy/power"
)

// seed is read as an integer, since a float64 would round a large one.
type seed uint64

func (s *seed) decode(_ *decoder, n *yaml.Node, at place) error {
	var value float64
	if err := decodeConstant(&value, n, at); err != nil {
		return err
	}
	exact, err := strconv.ParseUint(strings.ReplaceAll(n.Value, "_", ""), 10, 64)
	if err != nil {
		small, err := whole(value, 0, 1<<31-1)
		if err != nil {
			return at.errorf("%s is not a seed; write out a whole number from 0 to 2^64 - 1", prose.Quote(n.Value))
		}
		exact = uint64(small)
	}
	*s = seed(exact)
	return nil
}

func (*seed) schema() *jsonschema.Schema {
	return anyOf(&jsonschema.Schema{Type: "integer", Minimum: "0"}, &jsonschema.Schema{Type: "string"})
}

const (
	defaultReplicates    = 1000
	defaultMaxReplicates = 100_000
)

// replicates is a count, or a precision and a limit.
type replicates struct {
	MCSE float64 `yaml:"mcse,required" help:"Each cell stops once its powers have this Monte Carlo standard error, as in mcse: 0.005."`
	Max  float64 `yaml:"max" help:"The most graphs in one cell. Default: 100000."`
}

func (r *replicates) decode(d *decoder, n *yaml.Node, at place) error {
	if n.Kind == yaml.MappingNode {
		r.Max = defaultMaxReplicates
		if err := d.fields(r, n, at); err != nil {
			return err
		}
		if !(r.MCSE > 0 && r.MCSE < 0.5) {
			return d.places[&r.MCSE].errorf("%s is not between 0 and 0.5; 0.005 gives power to about ±0.01", decimal.Short(r.MCSE))
		}
	} else if err := d.decode(&r.Max, n, at); err != nil {
		return err
	}
	if _, err := whole(r.Max, 1, power.MaxReplicates); err != nil {
		return d.places[&r.Max].errorf("%w", err)
	}
	return nil
}

func (r *replicates) schema() *jsonschema.Schema {
	return anyOf(&jsonschema.Schema{Type: "integer", Minimum: "1"}, &jsonschema.Schema{Type: "string"}, objectSchema(r))
}

// SetReplicates gives every cell this many replicates, in place of the design's count or precision.
func (d *Design) SetReplicates(count int) error {
	if _, err := whole(float64(count), 1, power.MaxReplicates); err != nil {
		return fmt.Errorf("replicates: %w", err)
	}
	d.Replicates, d.MCSE = count, 0
	return nil
}
