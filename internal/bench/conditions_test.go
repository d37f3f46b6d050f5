package bench

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
)

func TestConditionsApplyWhereTheyCan(t *testing.T) {
	for name, want := range map[string][]string{
		"pingpong":        nil,
		"halo-persistent": nil,
		"iprobe":          {"Wildcard"},
		"bcast":           {"Wildcard"},
		"putfence":        {"Wildcard"},
		"server":          {"Wildcard", "Stray here"},
	} {
		err := mpi.Local(2, func(world *mpi.Comm) error {
			ratios, err := MeasureConditions(world, name, 8, time.Millisecond)
			var skipped []string
			for i, ratio := range ratios {
				if math.IsNaN(ratio) {
					skipped = append(skipped, Conditions()[i])
				}
			}
			if len(ratios) != len(conditions) || !slices.Equal(skipped, want) {
				t.Errorf("%s: got %v, want all but %q", name, ratios, want)
			}
			return err
		})
		if err != nil {
			t.Error(err)
		}
	}
}

func TestAStrayMessageWaitsUntilItsEnd(t *testing.T) {
	err := mpi.Local(2, func(world *mpi.Comm) error {
		end, err := sendStray(world)
		if err != nil {
			return err
		}
		_, during, _ := world.Iprobe(mpi.AnySource, mpi.AnyTag)
		err = end()
		_, after, _ := world.Iprobe(mpi.AnySource, mpi.AnyTag)
		if !during || after {
			t.Errorf("a message waits during the condition: %v; after it: %v", during, after)
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}
