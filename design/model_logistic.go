package design

import (
	"cmp"
	"fmt"

	"github.com/invopop/jsonschema"
	"go.yaml.in/yaml/v4"

	"simstudy/covariate"
	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
)

type logisticKeys struct {
	commonKeys
	Coef       []number   `yaml:"coef,required" help:"One coefficient for each covariate, without the intercept."`
	Intercept  *number    `yaml:"intercept" help:"In place of density: the log odds of a pair whose covariates are 0."`
	Covariates *pairsFile `yaml:"covariates" help:"A pairs file, or {file, columns}. Default: distances between Gaussian traits of the nodes."`
	Nodes      *dataFile  `yaml:"nodes" help:"In place of covariates: a file of nodes, whose attributes the columns name in terms such as same(x)."`
	Columns    []string   `yaml:"columns" help:"The columns of the pairs file, or the terms, to use, in the order of coef. Default: all."`
	Traits     string     `yaml:"traits" oneof:"fixed redrawn" help:"Whether the seed fixes the Gaussian traits, or each graph has new ones. The truth and h0 share them. Default: fixed."`
}

// shareTraits gives the truth and h0 the choice of traits that either makes.
func shareTraits(truth, h0 *modelEntry) error {
	a, aLogistic := truth.keys.(*logisticKeys)
	b, bLogistic := h0.keys.(*logisticKeys)
	if !aLogistic || !bLogistic || a.hasData() != b.hasData() {
		return nil
	}
	a.Traits, b.Traits = cmp.Or(a.Traits, b.Traits), cmp.Or(b.Traits, a.Traits)
	if a.Traits != b.Traits {
		return h0.places["traits"].errorf("traits: the truth and h0 share their traits, so these cannot be %s in one and %s in the other; keep one", a.Traits, b.Traits)
	}
	return nil
}

// pairsFile is a file of covariates, with or without a choice of columns.
type pairsFile struct {
	File    dataFile `yaml:"file,required" help:"A table with a row for every pair of nodes: its two ends, then covariates."`
	Columns []string `yaml:"columns" help:"The columns to use, in the order of coef. Default: all."`
}

func (p *pairsFile) decode(d *decoder, n *yaml.Node, at place) error {
	if n.Kind == yaml.MappingNode {
		return d.fields(p, n, at)
	}
	return d.decode(&p.File, n, at)
}

func (p *pairsFile) schema() *jsonschema.Schema { return anyOf(p.File.schema(), objectSchema(p)) }

// columns returns those chosen, in either place.
func (k *logisticKeys) columns() []string {
	if k.Columns != nil || k.Covariates == nil {
		return k.Columns
	}
	return k.Covariates.Columns
}

func (k *logisticKeys) hasData() bool { return k.Covariates != nil || k.Nodes != nil }

func (k *logisticKeys) file() *dataFile {
	if k.Nodes != nil {
		return k.Nodes
	}
	return &k.Covariates.File
}

func (k *logisticKeys) parameters(s *scope) parameters {
	m := model.Logistic{Coef: s.numbers(k.Coef), Intercept: s.optional(k.Intercept), Redraw: k.Traits == model.RedrawnTraits, Adjust: k.adjust(s)}
	switch {
	case !k.hasData() && k.Columns != nil:
		return invalid("columns", "there is no file to take them from; name a pairs file under covariates, or a nodes file under nodes")
	case !k.hasData():
		return m
	case k.Nodes != nil && (k.Covariates != nil || k.Columns == nil):
		return invalid("nodes", "it takes the place of covariates, and needs terms under columns, as in columns: [same(sex)]")
	case k.Nodes == nil && k.Columns != nil && k.Covariates.Columns != nil:
		return invalid("columns", "they are also given under covariates; keep one list")
	}
	p := load(s, k.file(), fmt.Sprintf("covariates %q", k.columns()), func(path string) (pilot, error) { return k.readPilot(s, path) })
	m.Covariates = p.Covariates
	if s.err == nil && (p.space != s.space || m.Redraw && k.Nodes != nil) {
		s.data.notice(fmt.Sprintf("%v has %v; graphs of another size get nodes drawn from those, with replacement", k.file(), p.space))
		m.Covariates = model.Resample(p.Covariates, p.space, s.space, s.seed)
	}
	return m
}

// A pilot is the covariates of a network's nodes.
type pilot struct {
	model.Covariates
	space network.Space
}

func (k *logisticKeys) readPilot(s *scope, path string) (p pilot, err error) {
	net, terms := new(netfile.Network), k.columns()
	if k.Nodes != nil {
		net.Nodes, err = netfile.ReadNodes(path, s.data.nodes)
	} else {
		net.Pairs, err = netfile.ReadPairsIn(s.data.spaceOr(s.space.Kind), path, s.data.nodes, terms)
	}
	if err != nil {
		return p, err
	}
	if net.Pairs != nil {
		net.Nodes, terms, p.space = net.Pairs.Nodes, net.Pairs.Names, net.Pairs.Space
		s.data.notice(net.Pairs.Notices...)
	} else if p.space, err = net.Nodes.Space(s.data.spaceOr(s.space.Kind)); err != nil {
		return p, err
	}
	if net.Pairs != nil && p.space.Kind == network.Undirected {
		p.Covariates, err = model.NewPairCovariates(p.space.Nodes, net.Pairs.Columns)
		return p, err
	}
	net.Graph = p.space.New(nil)
	p.Covariates, err = covariate.Only(net, terms...)
	return p, err
}

func (k *logisticKeys) words() string {
	covariates := "the distances between Gaussian traits of the nodes, which the seed fixes for all graphs"
	switch {
	case k.Traits == model.RedrawnTraits && !k.hasData():
		covariates = "the distances between Gaussian traits of the nodes, drawn afresh for each graph"
	case !k.hasData():
	case k.columns() == nil:
		covariates = fmt.Sprintf("the covariates in %v", k.file())
	default:
		covariates = fmt.Sprintf("%s in %v", prose.List(k.columns(), "and"), k.file())
	}
	text := fmt.Sprintf("Logistic: independent edges whose log odds have the coefficients %s on %s", tuple(k.Coef), covariates)
	if k.Intercept != nil {
		text += fmt.Sprintf(", and the intercept %v", k.Intercept)
	}
	return text + "."
}
