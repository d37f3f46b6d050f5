package comm

import (
	"slices"
	"strconv"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/hardware"
)

// The split types, as in the standard ABI.
const (
	TypeShared = iota + 221
	TypeHwUnguided
	TypeHwGuided
	TypeResourceGuided
)

// The hints that guide a split.
const (
	// HardwareHint names a kind of hardware. An unguided split sets it.
	HardwareHint = "mpi_hw_resource_type"
	psetHint     = "mpi_pset_name"
)

const sharedMemory = "mpi_shared_memory"

func resourceName(kind int) string { return "tutti://" + hardware.Kinds[kind] }

// HwResourceInfo says, for each kind of hardware that is known, whether the process is confined to one of them.
func HwResourceInfo() map[string]string {
	info := map[string]string{}
	for kind, part := range hardware.Here() {
		if part != hardware.Unknown {
			info[resourceName(kind)] = strconv.FormatBool(part != hardware.Several)
		}
	}
	return info
}

// colors returns, for each kind of hardware, the color of the ranks that are confined to the same one as this.
func (p *Process) colors(place hardware.Place) []int {
	colors := slices.Repeat([]int{Undefined}, len(place))
	for kind, part := range place {
		if part >= 0 {
			colors[kind] = p.colorOf(p.ownHost(), part)
		}
	}
	return colors
}

// colorOf keeps apart the ranks of different jobs, which each number their own hosts and ranks.
func (p *Process) colorOf(a, b int) int {
	return int(DeriveContext(p.Jobs.Identity(p.Engine.Self()).Job, uint64(a), uint64(b)) >> 1)
}

func (p *Process) ownHost() int {
	if p.HostOf == nil {
		return 0
	}
	return p.HostOf[p.Engine.Self()]
}

// SplitType is Split by what the ranks share. A hint that names nothing known gives nil.
func (c *Comm) SplitType(call string, splitType, key int, info map[string]string) (*Comm, error) {
	if err := c.Check(); err != nil {
		return nil, c.Explain(call, err)
	}
	p, color := c.session.process, Undefined
	var guide map[string]string
	switch pset, byPset := info[psetHint]; {
	case splitType == Undefined:
	case splitType < TypeShared || splitType > TypeResourceGuided:
		return nil, c.Explain(call, errs.New(errs.Arg, "split type %d is neither a CommType constant nor Undefined", splitType))
	case splitType == TypeHwUnguided:
		return c.splitUnguided(call, key, info)
	case splitType == TypeResourceGuided && byPset && info[HardwareHint] != "":
		return nil, c.Explain(call, errs.New(errs.InfoValue, "a split takes only one of %s and %s", HardwareHint, psetHint))
	case splitType == TypeResourceGuided && byPset:
		if members, err := c.session.owner.Pset(pset); err == nil {
			color, guide = p.colorOf(members[0], 0), map[string]string{psetHint: pset}
		}
	case splitType == TypeShared:
		color = p.colorOf(p.ownHost(), 0)
	case info[HardwareHint] == sharedMemory:
		color, guide = p.colorOf(p.ownHost(), 0), map[string]string{HardwareHint: sharedMemory}
	default:
		for kind, mine := range p.colors(hardware.Here()) {
			if info[HardwareHint] == resourceName(kind) {
				color, guide = mine, map[string]string{HardwareHint: resourceName(kind)}
			}
		}
	}
	return c.splitGuided(call, color, key, info, guide)
}

// splitGuided is Split whose result tells the hint that decided it.
func (c *Comm) splitGuided(call string, color, key int, info, guide map[string]string) (*Comm, error) {
	made, err := c.Split(call, color, key, info)
	if made != nil {
		made.state.labels.fixedInfo = guide
	}
	return made, err
}

// splitUnguided splits by the largest kind of hardware that does not hold all the ranks in one.
func (c *Comm) splitUnguided(call string, key int, info map[string]string) (*Comm, error) {
	mine := c.session.process.colors(hardware.Here())
	local, remote, err := c.poll(call, mine...)
	if err != nil {
		return nil, err
	}
	kind := len(mine)
	for i, color := range slices.Concat(local, remote) {
		if color != mine[i%len(mine)] {
			kind = min(kind, i%len(mine))
		}
	}
	if kind == len(mine) {
		return nil, nil
	}
	return c.splitGuided(call, mine[kind], key, info, map[string]string{HardwareHint: resourceName(kind)})
}
