//go:build linux && (amd64 || arm64)

package libfabric

// These are the starts of libfabric's structures, and a test holds them to its headers. Most of its calls are
// inline functions that go through such tables, so there is no symbol to look up. Newer releases only append.

type fid struct {
	_   [2]uintptr
	ops *fidOps `c:"ops"`
}

type fidOps struct {
	_       uintptr
	close   uintptr `c:"close"`
	bind    uintptr `c:"bind"`
	control uintptr `c:"control"`
}

type info struct {
	next          *info  `c:"next"`
	caps          uint64 `c:"caps"`
	mode          uint64 `c:"mode"`
	addressFormat uint32 `c:"addr_format"`
	_             [2]uintptr
	source        *byte `c:"src_addr"`
	_             [2]uintptr
	tx            *txAttr     `c:"tx_attr"`
	rx            *rxAttr     `c:"rx_attr"`
	endpoint      *epAttr     `c:"ep_attr"`
	domain        *domainAttr `c:"domain_attr"`
	fabric        *fabricAttr `c:"fabric_attr"`
}

type txAttr struct {
	_          [3]uint64
	order      uint64 `c:"msg_order"`
	_          uint64
	injectSize uintptr `c:"inject_size"`
	size       uintptr `c:"size"`
}

type rxAttr struct {
	_     [3]uint64
	order uint64 `c:"msg_order"`
	_     [2]uint64
	size  uintptr `c:"size"`
}

type epAttr struct {
	kind       uint32 `c:"type"`
	_          [2]uint32
	maxMessage uintptr `c:"max_msg_size"`
	prefixSize uintptr `c:"msg_prefix_size"`
	// The longest accesses that keep the order of a read after a write, and so on.
	maxRAW uintptr `c:"max_order_raw_size"`
	maxWAR uintptr `c:"max_order_war_size"`
	maxWAW uintptr `c:"max_order_waw_size"`
}

type domainAttr struct {
	_          uintptr
	name       *byte  `c:"name"`
	threading  uint32 `c:"threading"`
	_          [2]uint32
	management uint32  `c:"resource_mgmt"`
	avType     uint32  `c:"av_type"`
	mrMode     uint32  `c:"mr_mode"`
	keySize    uintptr `c:"mr_key_size"`
}

type fabricAttr struct {
	_        uintptr
	name     *byte `c:"name"`
	provider *byte `c:"prov_name"`
}

type fabricID struct {
	_     fid
	calls *fabricOps `c:"ops"`
}

type fabricOps struct {
	_       uintptr
	domain  uintptr `c:"domain"`
	_       [3]uintptr
	tryWait uintptr `c:"trywait"`
}

type domainID struct {
	_      fid
	calls  *domainOps `c:"ops"`
	memory *memoryOps `c:"mr"`
}

type domainOps struct {
	_        uintptr
	openAV   uintptr `c:"av_open"`
	openCQ   uintptr `c:"cq_open"`
	endpoint uintptr `c:"endpoint"`
}

type memoryOps struct {
	_        uintptr
	register uintptr `c:"reg"`
}

type regionID struct {
	fid
	descriptor Descriptor `c:"mem_desc"`
	key        uint64     `c:"key"`
}

type avAttr struct {
	kind  uint32 `c:"type"`
	_     int32
	count uintptr    `c:"count"`
	_     [8]uintptr // and room for more, as the library reads this one from our memory
}

type avID struct {
	fid
	calls *avOps `c:"ops"`
}

type avOps struct {
	_      uintptr
	insert uintptr `c:"insert"`
}

type cqAttr struct {
	size   uintptr `c:"size"`
	_      uint64
	format uint32     `c:"format"`
	wait   uint32     `c:"wait_obj"`
	_      [8]uintptr // likewise
}

type cqID struct {
	fid
	calls *cqOps `c:"ops"`
}

type cqOps struct {
	_         uintptr
	read      uintptr `c:"read"`
	_         uintptr
	readError uintptr `c:"readerr"`
}

// Completion is the end of an operation.
type Completion struct {
	Context uintptr `c:"op_context"` // the address of its Context
	_       uint64
	Size    int `c:"len"` // of a received message, with its prefix
}

type errorEntry struct {
	context uintptr `c:"op_context"`
	_       [6]uint64
	status  int32 `c:"err"`
	_       int32
	_       [8]uintptr // likewise
}

type endpointID struct {
	fid
	calls   *endpointOps `c:"ops"`
	naming  *namingOps   `c:"cm"`
	message *messageOps  `c:"msg"`
	rma     *rmaOps      `c:"rma"`
	_       uintptr
	atomic  *atomicOps `c:"atomic"`
}

type endpointOps struct {
	_      [2]uintptr
	option uintptr `c:"getopt"`
}

type namingOps struct {
	_    [2]uintptr
	name uintptr `c:"getname"`
}

type messageOps struct {
	_       uintptr
	receive uintptr `c:"recv"`
	_       [2]uintptr
	send    uintptr `c:"send"`
	_       [2]uintptr
	inject  uintptr `c:"inject"`
}

type rmaOps struct {
	_     uintptr
	read  uintptr `c:"read"`
	_     [4]uintptr
	write uintptr `c:"writemsg"`
}

type atomicOps struct {
	_          [3]uintptr
	update     uintptr `c:"writemsg"`
	_          [3]uintptr
	fetch      uintptr `c:"readwritemsg"`
	_          [2]uintptr
	swap       uintptr `c:"compwritemsg"`
	canUpdate  uintptr `c:"writevalid"`
	canFetch   uintptr `c:"readwritevalid"`
	canCompare uintptr `c:"compwritevalid"`
}

// localRange and remoteRange count bytes, or the elements of an atomic.
type localRange struct {
	address uintptr `c:"addr"`
	count   uintptr `c:"count"`
}

type remoteRange struct {
	address uint64  `c:"addr"`
	count   uintptr `c:"count"`
	key     uint64  `c:"key"`
}

// ranges is how both a write's and an atomic's description start.
type ranges struct {
	local       *localRange  `c:"msg_iov"`
	descriptors *Descriptor  `c:"desc"`
	localCount  uintptr      `c:"iov_count"`
	peer        Address      `c:"addr"`
	remote      *remoteRange `c:"rma_iov"`
	remoteCount uintptr      `c:"rma_iov_count"`
}

type writeMessage struct {
	ranges
	context uintptr `c:"context"`
	_       uint64
}

type atomicMessage struct {
	ranges
	number  Number  `c:"datatype"`
	op      Op      `c:"op"`
	context uintptr `c:"context"`
	_       uint64
}

// Capabilities, which also name the rights to registered memory.
const (
	capMessages    = 1 << 1
	capRMA         = 1 << 2
	capAtomic      = 1 << 4
	capRead        = 1 << 8
	capWrite       = 1 << 9
	capReceive     = 1 << 10
	capSend        = 1 << 11
	capRemoteRead  = 1 << 12
	capRemoteWrite = 1 << 13
)

// Flags of calls.
const (
	flagCompletion       = 1 << 24
	flagDeliveryComplete = 1 << 28
)

// orderOfAtomics is all four orders between them.
const orderOfAtomics = 0xf << 36

// What a provider may demand of operations, and of registrations.
const (
	modeContext2 = 1 << 52
	modeRxCQData = 1 << 56
	modeAsyncIOV = 1 << 57
	modePrefix   = 1 << 58
	modeContext  = 1 << 59

	mrLocal          = 1 << 2
	mrVirtualAddress = 1 << 4
	mrAllocated      = 1 << 5
	mrProviderKey    = 1 << 6
	mrEndpoint       = 1 << 9
)

// Values of enumerations.
const (
	endpointRDM       = 3
	threadDomain      = 3
	managementEnabled = 2
	formatIPv4        = 2
	formatIPv6        = 3
	cqFormatMessage   = 2
	waitNone          = 0
	waitFD            = 3
	controlGetWait    = 5
	controlEnable     = 6
	optionMaxMessage  = 12 // from release 1.22 on
	optionMaxRMA      = 14
	optionMaxInject   = 16
	anyAddress        = ^uintptr(0)
)
