#include "funcdata.h"

TEXT ·ReserveStack(SB), 0, $1048576-0
	NO_LOCAL_POINTERS
	RET
