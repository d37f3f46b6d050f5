#include "go_asm.h"
#include "textflag.h"

GLOBL ·trampoline(SB), NOPTR|RODATA, $8
DATA ·trampoline(SB)/8, $carryOut<>(SB)

// carryOut is called as C calls: with the caller in DI.
TEXT carryOut<>(SB), NOSPLIT|NOFRAME, $0
	PUSHQ  BX
	SUBQ   $32, SP
	MOVQ   DI, BX
	MOVUPS (caller_arguments+48)(BX), X0
	MOVUPS (caller_arguments+64)(BX), X1
	MOVUPS X0, 0(SP)
	MOVUPS X1, 16(SP)
	MOVQ   (caller_arguments+0)(BX), DI
	MOVQ   (caller_arguments+8)(BX), SI
	MOVQ   (caller_arguments+16)(BX), DX
	MOVQ   (caller_arguments+24)(BX), CX
	MOVQ   (caller_arguments+32)(BX), R8
	MOVQ   (caller_arguments+40)(BX), R9
	MOVQ   caller_function(BX), AX
	CALL   AX
	MOVQ   AX, caller_result(BX)
	ADDQ   $32, SP
	POPQ   BX
	RET
