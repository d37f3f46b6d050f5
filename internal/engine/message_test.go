package engine

import (
	"testing"

	"github.com/tutti-mpi/tutti/internal/match"
)

func TestAMessageKeepsItsFieldsInOneCacheLine(t *testing.T) {
	if messageSize > 64 {
		t.Errorf("a message takes %d bytes", messageSize)
	}
	e := Engine{config: Config{Budget: maxSpareBytes}}
	for _, stamp := range []Stamp{0, NewStamp(0), NewStamp(77)} {
		for _, size := range []int{0, 9, longSize - 1, longSize, longSize + 1} {
			key, offer := match.Key{Source: 5}, control{name: 3, length: size}
			whole, offered := e.newMessage(key, stamp, 5, size), e.newOffer(key, stamp, 5, offer)
			clear(whole.Value.bytes())
			if len(whole.Value.bytes()) != size || offered.Value.offer() != offer {
				t.Errorf("size %d: %d bytes, and the offer %v", size, len(whole.Value.bytes()), offered.Value.offer())
			}
			for _, m := range []*message{whole, offered} {
				if a := &m.Value; a.size() != size || a.stamp() != stamp || senderOf(m) != 5 || a.offered() != (m == offered) {
					t.Errorf("size %d and stamp %d: got %d and %d, from %d", size, stamp, a.size(), a.stamp(), senderOf(m))
				}
				e.freeMessage(m)
			}
		}
	}
}

func TestSpareMessagesStayWithinTheBudget(t *testing.T) {
	const size = 16 << 10
	for budget, want := range map[int]int{2 << 20: 2 << 20, 256 << 20: maxSpareBytes} {
		e := Engine{config: Config{Budget: budget}}
		used := make([]*message, 2*maxSpareBytes/size)
		for i := range used {
			used[i] = e.newMessage(match.Key{}, 0, 0, size)
		}
		for _, m := range used {
			e.freeMessage(m)
		}
		if kept := e.messages.bytes; kept > want || kept < want-2*size {
			t.Errorf("with a budget of %d, %d bytes are kept, want nearly %d", budget, kept, want)
		}
	}
}
