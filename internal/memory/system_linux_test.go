package memory

import "testing"

func TestNoMachineHasAPetabyte(t *testing.T) {
	if Check(1e15) == nil || Check(1e6) != nil {
		t.Errorf("%d bytes are available", available())
	}
}
