package design

// ByTest stands for the tests' rows where a [Figure] takes the name of an axis.
const ByTest = "test"

// FigureKind says what a figure shows.
type FigureKind string

// The kinds of figure.
const (
	PowerFigure       FigureKind = "power"       // rejection rates, with theory and its binomial band
	QQFigure          FigureKind = "qq"          // quantiles of z against those of its limit law
	HistogramFigure   FigureKind = "histogram"   // the law of z, under its limit law
	RateFigure        FigureKind = "rate"        // a summary column against n on log scales, with slopes
	CorrelationFigure FigureKind = "correlation" // the matrix of correlations between tests
	SummaryFigure     FigureKind = "summary"     // any summary column against an axis
)

var figureKinds = []FigureKind{PowerFigure, QQFigure, HistogramFigure, RateFigure, CorrelationFigure, SummaryFigure}

// Figure asks for one figure of a study. What it leaves empty follows from the grid.
type Figure struct {
	Kind   FigureKind `yaml:"kind" jsonschema:"required" help:"What the figure shows."`
	Name   string     `yaml:"name" help:"Name of its files, without the extension."`
	Title  string     `yaml:"title" help:"Heading above the figure."`
	X      string     `yaml:"x" help:"The axis of the grid that runs across, or 'test'."`
	Y      string     `yaml:"y" help:"The summary column that runs up, for the kinds summary and rate."`
	Colour string     `yaml:"colour" help:"The axis told apart by colour, or 'test'."`
	Panels []string   `yaml:"panels" help:"The axes, or 'test', whose values get a panel each."`
	Tests  []string   `yaml:"tests" help:"The rows to show, such as degree or motif:triangle; 'motif' stands for all of that test's. Default: all."`
	Alpha  float64    `yaml:"alpha" help:"The level to show. Default: the design's first."`
	// Where holds values exactly as the grid has them.
	Where map[string][]float64 `yaml:"where" help:"Shows only the cells that have these values of these axes."`
}
