//go:build !amd64

package kernel

// Level is below AVX2 on this architecture, so nothing calls these.

func gramTileAVX2(*float64, int, *float64, *float64, int, int)                  {}
func gramTileAVX512(*float64, int, *float64, *float64, int, int)                {}
func overlapsAVX2(*int32, *uint64, int, *byte, *byte, int)                      {}
func pairSumsAVX2(*float64, *float64, *float64, *float64, float64, int)         {}
func residualsAVX2(*float64, *uint64, *float64, int)                            {}
func starsAVX2(*float64, *float64, int)                                         {}
func centreAVX2(*float64, *float64, uint64, *int32, *int32, *float64, *float64) {}
