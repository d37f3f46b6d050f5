//go:build !race

package window

func (*Window) showOrder() {}
