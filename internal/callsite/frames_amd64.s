#include "textflag.h"

// func followFrames(into *uintptr, most int)
TEXT ·followFrames(SB), NOSPLIT|NOFRAME, $0-16
	MOVQ into+0(FP), DI
	MOVQ most+8(FP), CX
	MOVQ (TLS), DX
	MOVQ 8(DX), DX // the top of the goroutine's stack, at an offset that cgo relies on too
	SUBQ $16, DX
	MOVQ BP, SI

frame:
	CMPQ SI, DX
	JHI  done
	MOVQ 8(SI), AX
	MOVQ AX, (DI)
	ADDQ $8, DI
	MOVQ (SI), AX
	CMPQ AX, SI
	JLS  done
	MOVQ AX, SI
	DECQ CX
	JNZ  frame

done:
	RET
