#include "go_asm.h"
#include "textflag.h"

GLOBL ·trampoline(SB), NOPTR|RODATA, $8
DATA ·trampoline(SB)/8, $carryOut<>(SB)

// carryOut is called as C calls: with the caller in R0.
TEXT carryOut<>(SB), NOSPLIT|NOFRAME, $0
	SUB  $32, RSP
	STP  (R19, R30), 16(RSP)
	MOVD R0, R19
	LDP  (caller_arguments+64)(R19), (R0, R1)
	STP  (R0, R1), 0(RSP)
	LDP  (caller_arguments+0)(R19), (R0, R1)
	LDP  (caller_arguments+16)(R19), (R2, R3)
	LDP  (caller_arguments+32)(R19), (R4, R5)
	LDP  (caller_arguments+48)(R19), (R6, R7)
	MOVD caller_function(R19), R9
	CALL (R9)
	MOVD R0, caller_result(R19)
	LDP  16(RSP), (R19, R30)
	ADD  $32, RSP
	RET
