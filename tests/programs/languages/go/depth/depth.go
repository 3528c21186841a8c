// Package depth recurses.
package depth

// Of counts the levels on its way back.
func Of(levels int) int {
	if levels == 0 {
		return 0
	}
	return 1 + Of(levels-1)
}
