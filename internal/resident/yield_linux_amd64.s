#include "go_asm.h"
#include "funcdata.h"
#include "textflag.h"

// Each CALL here has its RET, and the thread's call of its switch has one too, so that the processor predicts them all.
// The functions are called as Go calls them: with g in R14, zero in X15, the closure in DX, and a word in AX.

// func Yield(t *Thread)
TEXT ·Yield(SB), 0, $8-8
	NO_LOCAL_POINTERS
	MOVQ  TLS, CX
	MOVQ  0(CX)(TLS*1), R14
	XORPS X15, X15
	MOVQ  t+0(FP), AX
	CALL  ·markResume(SB)
	TESTQ AX, AX
	JNZ   leave

	MOVQ  TLS, CX
	MOVQ  R14, 0(CX)(TLS*1)
	XORPS X15, X15
	MOVQ  ·exit(SB), DX
	CALL  (DX)
	MOVQ  t+0(FP), AX
	MOVQ  Thread_Call(AX), AX
	TESTQ AX, AX
	JZ    done
	MOVQ  ·Serve(SB), DX
	CALL  (DX)
	MOVQ  t+0(FP), CX
	MOVQ  AX, Thread_Result(CX)

leave:
	MOVQ ·enter(SB), DX
	CALL (DX)

	// The stack cannot move from here on. With no g, Go's signal handler takes the thread for the C program's, as it is.
	MOVQ TLS, CX
	MOVQ $0, 0(CX)(TLS*1)
	MOVQ t+0(FP), DI
	MOVQ SP, Thread_sp(DI)
	MOVQ BP, Thread_bp(DI)
	MOVQ R14, Thread_g(DI)
	MOVQ Thread_leave(DI), AX
	JMP  AX

done:
	RET

// func markResume()
TEXT ·markResume(SB), NOSPLIT|NOFRAME, $0-0
	MOVQ (SP), CX
	MOVQ CX, Thread_resume(AX)
	RET

// func LoadLocal(offset uintptr) uintptr
TEXT ·LoadLocal(SB), NOSPLIT, $0-16
	MOVQ offset+0(FP), AX
	BYTE $0x64; MOVQ (AX), AX // FS:
	MOVQ AX, ret+8(FP)
	RET
