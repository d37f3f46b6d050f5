#include "textflag.h"

// func claim(s *slot)
TEXT ·claim(SB), NOSPLIT, $0-8
	MOVQ s+0(FP), AX
	BYTE $0x0f; BYTE $0x0d; BYTE $0x08 // PREFETCHW (AX)
	RET
