#include "textflag.h"

// func followFrames(into *uintptr, most int)
TEXT ·followFrames(SB), NOSPLIT|NOFRAME, $0-16
	MOVD into+0(FP), R0
	MOVD most+8(FP), R1
	MOVD 8(g), R2 // the top of the goroutine's stack, at an offset that cgo relies on too
	SUB  $16, R2
	MOVD R29, R3

frame:
	CMP    R2, R3
	BHI    done
	MOVD   8(R3), R4
	MOVD.P R4, 8(R0)
	MOVD   (R3), R4
	CMP    R3, R4
	BLS    done
	MOVD   R4, R3
	SUB    $1, R1
	CBNZ   R1, frame

done:
	RET
