//go:build linux && (amd64 || arm64)

package libfabric

import (
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"
	"unsafe"
)

var structures = map[string]any{
	"fid": fid{}, "fi_ops": fidOps{}, "fi_info": info{}, "fi_tx_attr": txAttr{}, "fi_rx_attr": rxAttr{}, "fi_ep_attr": epAttr{},
	"fi_domain_attr": domainAttr{}, "fi_fabric_attr": fabricAttr{}, "fid_fabric": fabricID{}, "fi_ops_fabric": fabricOps{},
	"fid_domain": domainID{}, "fi_ops_domain": domainOps{}, "fi_ops_mr": memoryOps{}, "fid_mr": regionID{},
	"fi_av_attr": avAttr{}, "fid_av": avID{}, "fi_ops_av": avOps{}, "fi_cq_attr": cqAttr{}, "fid_cq": cqID{}, "fi_ops_cq": cqOps{},
	"fi_cq_msg_entry": Completion{}, "fi_cq_err_entry": errorEntry{}, "fid_ep": endpointID{}, "fi_ops_ep": endpointOps{},
	"fi_ops_cm": namingOps{}, "fi_ops_msg": messageOps{}, "fi_ops_rma": rmaOps{}, "fi_ops_atomic": atomicOps{},
	"fi_ioc": localRange{}, "fi_rma_ioc": remoteRange{}, "fi_msg_rma": writeMessage{}, "fi_msg_atomic": atomicMessage{},
}

var values = map[string]uint64{
	"FI_MSG": capMessages, "FI_RMA": capRMA, "FI_ATOMIC": capAtomic, "FI_READ": capRead, "FI_WRITE": capWrite,
	"FI_RECV": capReceive, "FI_SEND": capSend, "FI_REMOTE_READ": capRemoteRead, "FI_REMOTE_WRITE": capRemoteWrite,
	"(FI_ORDER_ATOMIC_RAR | FI_ORDER_ATOMIC_RAW | FI_ORDER_ATOMIC_WAR | FI_ORDER_ATOMIC_WAW)": orderOfAtomics,

	"FI_COMPLETION": flagCompletion, "FI_DELIVERY_COMPLETE": flagDeliveryComplete,
	"FI_CONTEXT": modeContext, "FI_CONTEXT2": modeContext2, "FI_RX_CQ_DATA": modeRxCQData, "FI_ASYNC_IOV": modeAsyncIOV, "FI_MSG_PREFIX": modePrefix,
	"FI_MR_LOCAL": mrLocal, "FI_MR_VIRT_ADDR": mrVirtualAddress, "FI_MR_ALLOCATED": mrAllocated, "FI_MR_PROV_KEY": mrProviderKey, "FI_MR_ENDPOINT": mrEndpoint,
	"FI_EP_RDM": endpointRDM, "FI_THREAD_DOMAIN": threadDomain, "FI_RM_ENABLED": managementEnabled,
	"FI_SOCKADDR_IN": formatIPv4, "FI_SOCKADDR_IN6": formatIPv6, "FI_CQ_FORMAT_MSG": cqFormatMessage, "FI_WAIT_NONE": waitNone, "FI_WAIT_FD": waitFD,
	"FI_GETWAIT": controlGetWait, "FI_ENABLE": controlEnable, "FI_ADDR_UNSPEC": uint64(anyAddress), "FI_ADDR_NOTAVAIL": uint64(anyAddress),
	"FI_EAGAIN": uint64(Again), "FI_ENOMEM": uint64(noMemory), "FI_EAVAIL": uint64(errorWaiting), "FI_ENOKEY": uint64(keyInUse),
	"FI_INT32": uint64(Int32), "FI_UINT32": uint64(Uint32), "FI_INT64": uint64(Int64), "FI_UINT64": uint64(Uint64),
	"FI_MIN": uint64(Min), "FI_MAX": uint64(Max), "FI_SUM": uint64(Sum), "FI_BOR": uint64(Or), "FI_BAND": uint64(And), "FI_BXOR": uint64(Xor),
	"FI_ATOMIC_READ": uint64(Fetch), "FI_ATOMIC_WRITE": uint64(Store), "FI_CSWAP": uint64(CompareSwap),

	"sizeof(struct fi_cq_msg_entry)": uint64(unsafe.Sizeof(Completion{})), "sizeof(struct fi_context2)": uint64(unsafe.Offsetof(Context{}.local)),
	"sizeof(struct fi_msg_rma)": uint64(unsafe.Sizeof(writeMessage{})), "sizeof(struct fi_msg_atomic)": uint64(unsafe.Sizeof(atomicMessage{})),
	"offsetof(struct iovec, iov_len)":  uint64(unsafe.Offsetof(localRange{}.count)),
	"offsetof(struct fi_rma_iov, len)": uint64(unsafe.Offsetof(remoteRange{}.count)),
	"offsetof(struct fi_rma_iov, key)": uint64(unsafe.Offsetof(remoteRange{}.key)),
}

// CPATH can name the headers of another release.
func TestLayoutsAreThoseOfTheHeaders(t *testing.T) {
	if os.Getenv("TUTTI_TEST_OFI") != "1" {
		t.Skip("set TUTTI_TEST_OFI=1 to run it")
	}
	var c strings.Builder
	for _, header := range []string{"fabric", "fi_domain", "fi_endpoint", "fi_cm", "fi_rma", "fi_atomic"} {
		fmt.Fprintf(&c, "#include <rdma/%s.h>\n", header)
	}
	assert := func(expression string, value uint64) {
		fmt.Fprintf(&c, "_Static_assert(%s == %dull, %[1]q);\n", expression, value)
	}
	var assertFields func(name string, of reflect.Type)
	assertFields = func(name string, of reflect.Type) {
		for field := range of.Fields() {
			member := field.Tag.Get("c")
			switch {
			case field.Type == reflect.TypeFor[ranges]():
				assertFields(name, field.Type)
			case member != "":
				assert(fmt.Sprintf("offsetof(struct %s, %s)", name, member), uint64(field.Offset))
				assert(fmt.Sprintf("sizeof(((struct %s *)0)->%s)", name, member), uint64(field.Type.Size()))
			case field.Name != "_" && !field.Anonymous:
				t.Errorf("%v.%s does not name its member", of, field.Name)
			}
		}
	}
	for name, structure := range structures {
		assertFields(name, reflect.TypeOf(structure))
	}
	for name, value := range values {
		assert(name, value)
	}
	c.WriteString("#if FI_MAJOR_VERSION > 1 || FI_MINOR_VERSION >= 22\n")
	assert("FI_OPT_MAX_MSG_SIZE", optionMaxMessage)
	assert("FI_OPT_MAX_RMA_SIZE", optionMaxRMA)
	assert("FI_OPT_INJECT_MSG_SIZE", optionMaxInject)
	c.WriteString("#endif\n")

	gcc := exec.Command("gcc", "-fsyntax-only", "-x", "c", "-")
	gcc.Stdin = strings.NewReader(c.String())
	if output, err := gcc.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
