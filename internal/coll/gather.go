package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// fan is a gather or a scatter: the same messages, in opposite directions.
type fan struct {
	inward bool // a gather
	root   int
	isRoot bool
	own    datatype.Buffer // this rank's block
	all    blocks          // on the root
}

func (f *fan) run(s *sched.Builder, p *partners, kind Kind) {
	if !p.remote && kind.form() == uniform {
		s.AgreeOnLength(f.own.Size())
	}
	if !p.remote && p.choose(kind, f.own.Size(), true) == binomial {
		f.binomial(s, p.tree(f.root))
	} else {
		f.linear(s, p)
	}
}

// linear moves each block straight between its rank and the root.
// Cost: one round of p-1 messages at the root, and no byte moves twice.
func (f *fan) linear(s *sched.Builder, p *partners) {
	if !f.isRoot {
		f.withParent(s, f.own, p.partner(f.root))
		return
	}
	for i := range p.count {
		if !p.isSelf(i) {
			f.withChild(s, f.all.at(i), p.partner(i))
		}
	}
	if !p.remote {
		f.withSelf(s, f.all.at(p.me))
	}
}

func (f *fan) withParent(s *sched.Builder, buf datatype.Buffer, peer int) {
	transfer(s, buf, peer, f.inward)
}

func (f *fan) withChild(s *sched.Builder, buf datatype.Buffer, peer int) {
	transfer(s, buf, peer, !f.inward)
}

func (f *fan) withSelf(s *sched.Builder, block datatype.Buffer) {
	if f.inward {
		move(s, block, f.own)
	} else {
		move(s, f.own, block)
	}
}

func transfer(s *sched.Builder, buf datatype.Buffer, peer int, outgoing bool) {
	if outgoing {
		s.Send(buf, peer)
	} else {
		s.Recv(buf, peer)
	}
}
