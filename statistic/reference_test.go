package statistic

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"simstudy/fit"
	"simstudy/internal/testenv"
	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/null"
	"simstudy/sampler"
	"simstudy/stream"
)

// reference returns the part of ../shared/reference/next.json at a path.
func reference[T any](t *testing.T, path ...string) (value T) {
	text := json.RawMessage(testkit.Must(os.ReadFile(testenv.Shared(t, "reference/next.json"))))
	for _, key := range path {
		var object map[string]json.RawMessage
		testkit.NoError(t, json.Unmarshal(text, &object))
		text = object[key]
	}
	testkit.NoError(t, json.Unmarshal(text, &value))
	return value
}

func sharedNetwork(t *testing.T, edges, nodes string, kind network.Kind) *netfile.Network {
	options := netfile.Options{Graph: kind}
	if nodes != "" {
		options.Nodes = testenv.Shared(t, "networks/"+nodes)
	}
	return testkit.Must(netfile.ReadFile(testenv.Shared(t, "networks/"+edges), options))
}

// valuesOf returns a statistic's rows on a network, by name, against a built-in null.
func valuesOf(t *testing.T, name string, net *netfile.Network, method string, o null.Options) map[string]Value {
	o.Graph = net.Graph.Space().Kind
	n, _, err := testkit.Must(null.New(method, o)).(null.Binder).Bind(t.Context(), net)
	testkit.NoError(t, err)
	d := &sampler.Draw{Graph: net.Graph}
	fit := testkit.Must(testkit.Must(n.Prepare(t.Context(), new(model.Setup))).NewFitter()(t.Context(), d))
	s := testkit.Must(New(name, Options{Graph: o.Graph}))
	prepared := testkit.Must(s.Prepare(t.Context(), &Case{Setup: &model.Setup{H0: fit.Source()}, Null: n.Describe()}))
	values, byName := make([]Value, len(prepared.Theory)), map[string]Value{}
	testkit.NoError(t, prepared.NewEvaluator().Evaluate(t.Context(), d, fit, values))
	byName[""] = values[0]
	for row, name := range s.Describe().Rows {
		byName[name] = values[row]
	}
	return byName
}

func TestBlockTestsMatchTheirReferences(t *testing.T) {
	for _, name := range []string{"karate", "blogs", "rfid"} {
		net := sharedNetwork(t, name+"/edges.csv", name+"/dcsbm_labels.csv", network.Undirected)
		want := func(path ...string) float64 {
			return reference[float64](t, append([]string{"dcsbm", "networks", name}, path...)...)
		}
		column := func(name string) (labels []int32) {
			for _, x := range testkit.Must(testkit.Must(net.Nodes.Attribute(name)).Numbers()) {
				labels = append(labels, int32(x)-1)
			}
			return labels
		}
		z, half, groups, given := column("z"), column("y_half"), int(want("K"))+1, null.Options{Labels: "z"}
		testkit.Close(t, "NAC+", adjustedChiSquared(net.Graph, z, column("y"), groups), want("from_nett", "nac_plus"), 1e-8)
		for i := range z {
			if half[i] >= 0 {
				z[i] = -1
			}
		}
		testkit.Close(t, "SNAC+", adjustedChiSquared(net.Graph, z, half, groups), want("from_nett", "snac_plus"), 1e-8)
		testkit.Close(t, "StGoF", valuesOf(t, "stgof", net, "sbm", given)[""].Z, want("from_gdim", "stgof_psi"), 1e-8)
		testkit.Close(t, "EZ", valuesOf(t, "ez", net, "er", null.Options{})[""].Z, want("own", "ez"), 1e-8)
		testkit.Close(t, "deviation", valuesOf(t, "max-deviation", net, "sbm", given)[""].Z, want("own", "hu_sbm", "T"), 1e-8)
		blocks, _, err := fit.CountCommunities(t.Context(), net.Graph, 12, stream.New(1, "blocks"))
		testkit.NoError(t, err)
		testkit.Close(t, "Bethe Hessian", float64(blocks), want("own", "bethe_hessian_negative"), 0)
	}
}

func TestStructureMatchesErgm(t *testing.T) {
	for name, net := range map[string]*netfile.Network{
		"karate":          sharedNetwork(t, "karate/edges.csv", "karate/nodes.csv", network.Undirected),
		"blogs":           sharedNetwork(t, "blogs/edges.csv", "blogs/nodes.csv", network.Undirected),
		"faux-dixon-arcs": sharedNetwork(t, "faux-dixon/arcs.csv", "faux-dixon/nodes.csv", network.Directed),
	} {
		got := valuesOf(t, "structure", net, "er", null.Options{})
		curve := func(key string) []float64 { return reference[[]float64](t, "ergm", "networks", name, key) }
		distances := append([]float64{reference[float64](t, "ergm", "networks", name, "unreachable")}, curve("distance_from1")...)
		if !slices.Equal(got["shared-partners"].Curve, curve("esp_from0")) || !slices.Equal(got["distances"].Curve, distances) {
			t.Errorf("%s has the shared partners %v and the distances %v", name, got["shared-partners"].Curve, got["distances"].Curve)
		}
		if net.Graph.Space().Kind == network.Undirected && !slices.Equal(got["degrees"].Curve, curve("degree_from0")) {
			t.Errorf("%s has the degrees %v", name, got["degrees"].Curve)
		}
	}
}

func TestTwoSidedTestsMatchTheirReferences(t *testing.T) {
	check := func(net *netfile.Network, sides, motifs []string, path ...string) {
		for test, rows := range map[string][]string{"degree": sides, "motif": motifs} {
			got := valuesOf(t, test, net, "er", null.Options{})
			want := reference[[]float64](t, append(path, map[string]string{"degree": "z", "motif": "centred_z"}[test])...)
			for k, row := range rows {
				if row != "" {
					testkit.Close(t, row, got[row].Z, want[k], 1e-8)
				}
			}
		}
	}
	check(sharedNetwork(t, "faux-dixon/arcs.csv", "faux-dixon/nodes.csv", network.Directed), []string{"out", "in"},
		[]string{"", "mutual", "out-star", "in-star", "two-path", "transitive", "cyclic"}, "directed_bipartite", "faux_dixon_arcs_constant_p")
	fungi := sharedNetwork(t, "fungus-tree/edges.csv", "", network.Bipartite)
	space := fungi.Graph.Space()
	fungi, err := fungi.WithIsolated(51 - space.Nodes + space.Rows).WithIsolatedRows(154 - space.Rows)
	testkit.NoError(t, err)
	check(fungi, []string{"rows", "columns"}, []string{"", "", "", "three-path", "four-cycle"}, "directed_bipartite", "fungus_tree", "constant_p")
}

func TestSocialityMatchesTheBetaModel(t *testing.T) {
	for _, name := range []string{"karate", "blogs", "rfid"} {
		g := sharedNetwork(t, name+"/edges.csv", name+"/nodes.csv", network.Undirected).Graph
		fitted := testkit.Must(testkit.Must(null.Estimated{NodeEffects: true}.Design(g.Space())).Fit(t.Context(), g, 0))
		betas := reference[[]float64](t, "beta_model", name, "beta")
		for k, degree := range reference[[]int32](t, "beta_model", name, "degree") {
			testkit.Close(t, "beta", fitted.Effects[fitted.Classes.Labels[slices.Index(g.Degrees(), degree)]], betas[k], 1e-6)
		}
	}
}
