package design

// Beside the axes of the grid, a [Figure] can be laid out by these.
const (
	ByTest  = "test"
	ByAlpha = "alpha"
)

// Figure asks for one figure of a study. What it leaves empty follows from the grid.
type Figure struct {
	Kind   string   `yaml:"kind,required" oneof:"power line rate qq histogram correlation table" help:"What the figure shows."`
	Name   string   `yaml:"name" help:"Name of its files, without the extension."`
	Title  string   `yaml:"title" help:"Heading above the figure."`
	X      string   `yaml:"x" help:"What runs across: an axis, test or alpha."`
	Y      string   `yaml:"y" help:"The summary column to show, for the kinds line, rate and table."`
	Colour string   `yaml:"colour" also:"color" help:"What colours tell apart: an axis, test or alpha."`
	Panels []string `yaml:"panels" help:"One or two of the axes, test and alpha, whose values get a panel each."`
	Tests  []string `yaml:"tests" help:"The rows to show, such as motif:triangle, or motif for all of that test's. Default: all."`
	Log    string   `yaml:"log" oneof:"x y xy none" help:"Which scales are logarithmic. Default: as the values suggest."`
	// Where holds values exactly as the grid has them.
	Where map[string][]float64 `yaml:"where" help:"Shows only the cells with these values of these axes, or of alpha."`
}
