//go:build !race

#include "textflag.h"

// func gatherOctets(dst, src unsafe.Pointer, stride, octets int)
TEXT ·gatherOctets(SB), NOSPLIT, $0-32
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ stride+16(FP), AX
	MOVQ octets+24(FP), CX
	LEAQ (AX)(AX*2), BX

loop:
	MOVQ   (SI), X0
	MOVHPS (SI)(AX*1), X0
	MOVQ   (SI)(AX*2), X1
	MOVHPS (SI)(BX*1), X1
	LEAQ   (SI)(AX*4), SI
	MOVQ   (SI), X2
	MOVHPS (SI)(AX*1), X2
	MOVQ   (SI)(AX*2), X3
	MOVHPS (SI)(BX*1), X3
	LEAQ   (SI)(AX*4), SI
	MOVUPS X0, (DI)
	MOVUPS X1, 16(DI)
	MOVUPS X2, 32(DI)
	MOVUPS X3, 48(DI)
	ADDQ   $64, DI
	DECQ   CX
	JNZ    loop
	RET
