// Code generated from cmd/libmpi/gen/abi.txt. DO NOT EDIT.

package abi

const (
	mpiVersion                   = 5
	mpiSubversion                = 0
	mpiAbiVersion                = 1
	mpiAbiSubversion             = 0
	mpiBsendOverhead             = 512
	mpiMaxDatarepString          = 128
	mpiMaxErrorString            = 512
	mpiMaxInfoKey                = 256
	mpiMaxInfoVal                = 1024
	mpiMaxLibraryVersionString   = 8192
	mpiMaxObjectName             = 128
	mpiMaxPortName               = 1024
	mpiMaxProcessorName          = 256
	mpiMaxStringtagLen           = 1024
	mpiMaxPsetNameLen            = 1024
	mpiOpNull                    = 32
	mpiSum                       = 33
	mpiMin                       = 34
	mpiMax                       = 35
	mpiProd                      = 36
	mpiBand                      = 40
	mpiBor                       = 41
	mpiBxor                      = 42
	mpiLand                      = 48
	mpiLor                       = 49
	mpiLxor                      = 50
	mpiMinloc                    = 56
	mpiMaxloc                    = 57
	mpiReplace                   = 60
	mpiNoOp                      = 61
	mpiCommNull                  = 256
	mpiCommWorld                 = 257
	mpiCommSelf                  = 258
	mpiGroupNull                 = 264
	mpiGroupEmpty                = 265
	mpiWinNull                   = 272
	mpiFileNull                  = 280
	mpiSessionNull               = 288
	mpiMessageNull               = 296
	mpiMessageNoProc             = 297
	mpiInfoNull                  = 304
	mpiInfoEnv                   = 305
	mpiErrhandlerNull            = 320
	mpiErrorsAreFatal            = 321
	mpiErrorsAbort               = 322
	mpiErrorsReturn              = 323
	mpiRequestNull               = 384
	mpiDatatypeNull              = 512
	mpiAint                      = 513
	mpiCount                     = 514
	mpiOffset                    = 515
	mpiPacked                    = 519
	mpiShort                     = 520
	mpiInt                       = 521
	mpiLong                      = 522
	mpiLongLong                  = 523
	mpiUnsignedShort             = 524
	mpiUnsigned                  = 525
	mpiUnsignedLong              = 526
	mpiUnsignedLongLong          = 527
	mpiFloat                     = 528
	mpiCComplex                  = 530
	mpiCxxFloatComplex           = 531
	mpiDouble                    = 532
	mpiCDoubleComplex            = 534
	mpiCxxDoubleComplex          = 535
	mpiLogical                   = 536
	mpiInteger                   = 537
	mpiReal                      = 538
	mpiComplex                   = 539
	mpiDoublePrecision           = 540
	mpiDoubleComplex             = 541
	mpiCharacter                 = 542
	mpiLongDouble                = 544
	mpiCLongDoubleComplex        = 548
	mpiCxxLongDoubleComplex      = 549
	mpiFloatInt                  = 552
	mpiDoubleInt                 = 553
	mpiLongInt                   = 554
	mpi2int                      = 555
	mpiShortInt                  = 556
	mpiLongDoubleInt             = 557
	mpi2real                     = 560
	mpi2doublePrecision          = 561
	mpi2integer                  = 562
	mpiCBool                     = 568
	mpiCxxBool                   = 569
	mpiWchar                     = 572
	mpiInt8T                     = 576
	mpiUint8T                    = 577
	mpiChar                      = 579
	mpiSignedChar                = 580
	mpiUnsignedChar              = 581
	mpiByte                      = 583
	mpiInt16T                    = 584
	mpiUint16T                   = 585
	mpiInt32T                    = 592
	mpiUint32T                   = 593
	mpiInt64T                    = 600
	mpiUint64T                   = 601
	mpiLogical1                  = 704
	mpiInteger1                  = 705
	mpiLogical2                  = 712
	mpiInteger2                  = 713
	mpiReal2                     = 714
	mpiLogical4                  = 720
	mpiInteger4                  = 721
	mpiReal4                     = 722
	mpiComplex4                  = 723
	mpiLogical8                  = 728
	mpiInteger8                  = 729
	mpiReal8                     = 730
	mpiComplex8                  = 731
	mpiLogical16                 = 736
	mpiInteger16                 = 737
	mpiReal16                    = 738
	mpiComplex16                 = 739
	mpiComplex32                 = 747
	mpiLongLongInt               = 523
	mpiCFloatComplex             = 530
	mpiSuccess                   = 0
	mpiErrBuffer                 = 1
	mpiErrCount                  = 2
	mpiErrType                   = 3
	mpiErrTag                    = 4
	mpiErrComm                   = 5
	mpiErrRank                   = 6
	mpiErrRequest                = 7
	mpiErrRoot                   = 8
	mpiErrGroup                  = 9
	mpiErrOp                     = 10
	mpiErrTopology               = 11
	mpiErrDims                   = 12
	mpiErrArg                    = 13
	mpiErrUnknown                = 14
	mpiErrTruncate               = 15
	mpiErrOther                  = 16
	mpiErrIntern                 = 17
	mpiErrPending                = 18
	mpiErrInStatus               = 19
	mpiErrAccess                 = 20
	mpiErrAmode                  = 21
	mpiErrAssert                 = 22
	mpiErrBadFile                = 23
	mpiErrBase                   = 24
	mpiErrConversion             = 25
	mpiErrDisp                   = 26
	mpiErrDupDatarep             = 27
	mpiErrFileExists             = 28
	mpiErrFileInUse              = 29
	mpiErrFile                   = 30
	mpiErrInfoKey                = 31
	mpiErrInfoNokey              = 32
	mpiErrInfoValue              = 33
	mpiErrInfo                   = 34
	mpiErrIo                     = 35
	mpiErrKeyval                 = 36
	mpiErrLocktype               = 37
	mpiErrName                   = 38
	mpiErrNoMem                  = 39
	mpiErrNotSame                = 40
	mpiErrNoSpace                = 41
	mpiErrNoSuchFile             = 42
	mpiErrPort                   = 43
	mpiErrQuota                  = 44
	mpiErrReadOnly               = 45
	mpiErrRmaAttach              = 46
	mpiErrRmaConflict            = 47
	mpiErrRmaRange               = 48
	mpiErrRmaShared              = 49
	mpiErrRmaSync                = 50
	mpiErrService                = 51
	mpiErrSize                   = 52
	mpiErrSpawn                  = 53
	mpiErrUnsupportedDatarep     = 54
	mpiErrUnsupportedOperation   = 55
	mpiErrWin                    = 56
	mpiErrRmaFlavor              = 57
	mpiErrProcAborted            = 58
	mpiErrValueTooLarge          = 59
	mpiErrSession                = 60
	mpiErrErrhandler             = 61
	mpiErrAbi                    = 62
	mpiTErrCannotInit            = 1001
	mpiTErrNotAccessible         = 1002
	mpiTErrNotInitialized        = 1003
	mpiTErrNotSupported          = 1004
	mpiTErrMemory                = 1005
	mpiTErrInvalid               = 1006
	mpiTErrInvalidIndex          = 1007
	mpiTErrInvalidItem           = 1008
	mpiTErrInvalidSession        = 1009
	mpiTErrInvalidHandle         = 1010
	mpiTErrInvalidName           = 1011
	mpiTErrOutOfHandles          = 1012
	mpiTErrOutOfSessions         = 1013
	mpiTErrCvarSetNotNow         = 1014
	mpiTErrCvarSetNever          = 1015
	mpiTErrPvarNoWrite           = 1016
	mpiTErrPvarNoStartstop       = 1017
	mpiTErrPvarNoAtomic          = 1018
	mpiErrLastcode               = 16383
	mpiBottom                    = 0
	mpiInPlace                   = 1
	mpiBufferAutomatic           = 2
	mpiArgvNull                  = 0
	mpiArgvsNull                 = 0
	mpiErrcodesIgnore            = 0
	mpiUnweighted                = 10
	mpiWeightsEmpty              = 11
	mpiStatusIgnore              = 0
	mpiStatusesIgnore            = 0
	mpiDisplacementCurrent       = -1
	mpiFSource                   = 0
	mpiFTag                      = 1
	mpiFError                    = 2
	mpiFStatusSize               = 8
	mpiModeAppend                = 1
	mpiModeCreate                = 2
	mpiModeDeleteOnClose         = 4
	mpiModeExcl                  = 8
	mpiModeRdonly                = 16
	mpiModeRdwr                  = 32
	mpiModeSequential            = 64
	mpiModeUniqueOpen            = 128
	mpiModeWronly                = 256
	mpiModeNocheck               = 1024
	mpiModeNoprecede             = 2048
	mpiModeNoput                 = 4096
	mpiModeNostore               = 8192
	mpiModeNosucceed             = 16384
	mpiRoot                      = -4
	mpiProcNull                  = -3
	mpiAnyTag                    = -2
	mpiAnySource                 = -1
	mpiUndefined                 = -32766
	mpiThreadSingle              = 0
	mpiThreadFunneled            = 1024
	mpiThreadSerialized          = 2048
	mpiThreadMultiple            = 4096
	mpiOrderC                    = 12
	mpiOrderFortran              = 15
	mpiDistributeNone            = 16
	mpiDistributeBlock           = 17
	mpiDistributeCyclic          = 18
	mpiDistributeDfltDarg        = 19
	mpiCombinerNamed             = 101
	mpiCombinerDup               = 102
	mpiCombinerContiguous        = 103
	mpiCombinerVector            = 104
	mpiCombinerHvector           = 105
	mpiCombinerIndexed           = 106
	mpiCombinerHindexed          = 107
	mpiCombinerIndexedBlock      = 108
	mpiCombinerHindexedBlock     = 109
	mpiCombinerStruct            = 110
	mpiCombinerSubarray          = 111
	mpiCombinerDarray            = 112
	mpiCombinerF90Real           = 113
	mpiCombinerF90Complex        = 114
	mpiCombinerF90Integer        = 115
	mpiCombinerResized           = 116
	mpiCombinerValueIndex        = 117
	mpixTypeclassLogical         = 191
	mpiTypeclassInteger          = 192
	mpiTypeclassReal             = 193
	mpiTypeclassComplex          = 194
	mpiIdent                     = 201
	mpiCongruent                 = 202
	mpiSimilar                   = 203
	mpiUnequal                   = 204
	mpiCart                      = 211
	mpiGraph                     = 212
	mpiDistGraph                 = 213
	mpiCommTypeShared            = 221
	mpiCommTypeHwUnguided        = 222
	mpiCommTypeHwGuided          = 223
	mpiCommTypeResourceGuided    = 224
	mpiLockExclusive             = 301
	mpiLockShared                = 302
	mpiWinFlavorCreate           = 311
	mpiWinFlavorAllocate         = 312
	mpiWinFlavorDynamic          = 313
	mpiWinFlavorShared           = 314
	mpiWinUnified                = 321
	mpiWinSeparate               = 322
	mpiSeekCur                   = 401
	mpiSeekEnd                   = 402
	mpiSeekSet                   = 403
	mpiKeyvalInvalid             = 0
	mpiTagUb                     = 501
	mpiIo                        = 502
	mpiHost                      = 503
	mpiWtimeIsGlobal             = 504
	mpiAppnum                    = 505
	mpiLastusedcode              = 506
	mpiUniverseSize              = 507
	mpiWinBase                   = 601
	mpiWinDispUnit               = 602
	mpiWinSize                   = 603
	mpiWinCreateFlavor           = 604
	mpiWinModel                  = 605
	mpiTEnumNull                 = 0
	mpiTCvarHandleNull           = 0
	mpiTPvarSessionNull          = 0
	mpiTPvarHandleNull           = 0
	mpiTPvarAllHandles           = 1
	mpiTCbRequireNone            = 0
	mpiTCbRequireMpiRestricted   = 3
	mpiTCbRequireThreadSafe      = 15
	mpiTCbRequireAsyncSignalSafe = 63
	mpiTSourceOrdered            = 1
	mpiTSourceUnordered          = 2
	mpiTVerbosityUserBasic       = 9
	mpiTVerbosityUserDetail      = 10
	mpiTVerbosityUserAll         = 12
	mpiTVerbosityTunerBasic      = 17
	mpiTVerbosityTunerDetail     = 18
	mpiTVerbosityTunerAll        = 20
	mpiTVerbosityMpidevBasic     = 33
	mpiTVerbosityMpidevDetail    = 34
	mpiTVerbosityMpidevAll       = 36
	mpiTBindNoObject             = 1
	mpiTBindMpiComm              = 2
	mpiTBindMpiDatatype          = 3
	mpiTBindMpiErrhandler        = 4
	mpiTBindMpiFile              = 5
	mpiTBindMpiGroup             = 6
	mpiTBindMpiOp                = 7
	mpiTBindMpiRequest           = 8
	mpiTBindMpiWin               = 9
	mpiTBindMpiMessage           = 10
	mpiTBindMpiInfo              = 11
	mpiTBindMpiSession           = 12
	mpiTScopeConstant            = 1
	mpiTScopeReadonly            = 2
	mpiTScopeLocal               = 3
	mpiTScopeGroup               = 4
	mpiTScopeGroupEq             = 5
	mpiTScopeAll                 = 6
	mpiTScopeAllEq               = 7
	mpiTPvarClassState           = 1
	mpiTPvarClassLevel           = 2
	mpiTPvarClassSize            = 3
	mpiTPvarClassPercentage      = 4
	mpiTPvarClassHighwatermark   = 5
	mpiTPvarClassLowwatermark    = 6
	mpiTPvarClassCounter         = 7
	mpiTPvarClassAggregate       = 8
	mpiTPvarClassTimer           = 9
	mpiTPvarClassGeneric         = 10
	mpiNullCopyFn                = 0
	mpiDupFn                     = 1
	mpiNullDeleteFn              = 0
	mpiCommNullCopyFn            = 0
	mpiCommDupFn                 = 1
	mpiCommNullDeleteFn          = 0
	mpiTypeNullCopyFn            = 0
	mpiTypeDupFn                 = 1
	mpiTypeNullDeleteFn          = 0
	mpiWinNullCopyFn             = 0
	mpiWinDupFn                  = 1
	mpiWinNullDeleteFn           = 0
	mpiConversionFnNull          = 0
	mpiConversionFnNullC         = 0
	mpixBfloat16                 = 764
	mpixCFloat16                 = 765
	mpixErrProcFailed            = 101
	mpixErrProcFailedPending     = 102
	mpixErrRevoked               = 103
	mpixFt                       = 599
)

var handleNames = map[handle]string{
	mpiOpNull:               "MPI_OP_NULL",
	mpiSum:                  "MPI_SUM",
	mpiMin:                  "MPI_MIN",
	mpiMax:                  "MPI_MAX",
	mpiProd:                 "MPI_PROD",
	mpiBand:                 "MPI_BAND",
	mpiBor:                  "MPI_BOR",
	mpiBxor:                 "MPI_BXOR",
	mpiLand:                 "MPI_LAND",
	mpiLor:                  "MPI_LOR",
	mpiLxor:                 "MPI_LXOR",
	mpiMinloc:               "MPI_MINLOC",
	mpiMaxloc:               "MPI_MAXLOC",
	mpiReplace:              "MPI_REPLACE",
	mpiNoOp:                 "MPI_NO_OP",
	mpiCommNull:             "MPI_COMM_NULL",
	mpiCommWorld:            "MPI_COMM_WORLD",
	mpiCommSelf:             "MPI_COMM_SELF",
	mpiGroupNull:            "MPI_GROUP_NULL",
	mpiGroupEmpty:           "MPI_GROUP_EMPTY",
	mpiWinNull:              "MPI_WIN_NULL",
	mpiFileNull:             "MPI_FILE_NULL",
	mpiSessionNull:          "MPI_SESSION_NULL",
	mpiMessageNull:          "MPI_MESSAGE_NULL",
	mpiMessageNoProc:        "MPI_MESSAGE_NO_PROC",
	mpiInfoNull:             "MPI_INFO_NULL",
	mpiInfoEnv:              "MPI_INFO_ENV",
	mpiErrhandlerNull:       "MPI_ERRHANDLER_NULL",
	mpiErrorsAreFatal:       "MPI_ERRORS_ARE_FATAL",
	mpiErrorsAbort:          "MPI_ERRORS_ABORT",
	mpiErrorsReturn:         "MPI_ERRORS_RETURN",
	mpiRequestNull:          "MPI_REQUEST_NULL",
	mpiDatatypeNull:         "MPI_DATATYPE_NULL",
	mpiAint:                 "MPI_AINT",
	mpiCount:                "MPI_COUNT",
	mpiOffset:               "MPI_OFFSET",
	mpiPacked:               "MPI_PACKED",
	mpiShort:                "MPI_SHORT",
	mpiInt:                  "MPI_INT",
	mpiLong:                 "MPI_LONG",
	mpiLongLong:             "MPI_LONG_LONG",
	mpiUnsignedShort:        "MPI_UNSIGNED_SHORT",
	mpiUnsigned:             "MPI_UNSIGNED",
	mpiUnsignedLong:         "MPI_UNSIGNED_LONG",
	mpiUnsignedLongLong:     "MPI_UNSIGNED_LONG_LONG",
	mpiFloat:                "MPI_FLOAT",
	mpiCComplex:             "MPI_C_COMPLEX",
	mpiCxxFloatComplex:      "MPI_CXX_FLOAT_COMPLEX",
	mpiDouble:               "MPI_DOUBLE",
	mpiCDoubleComplex:       "MPI_C_DOUBLE_COMPLEX",
	mpiCxxDoubleComplex:     "MPI_CXX_DOUBLE_COMPLEX",
	mpiLogical:              "MPI_LOGICAL",
	mpiInteger:              "MPI_INTEGER",
	mpiReal:                 "MPI_REAL",
	mpiComplex:              "MPI_COMPLEX",
	mpiDoublePrecision:      "MPI_DOUBLE_PRECISION",
	mpiDoubleComplex:        "MPI_DOUBLE_COMPLEX",
	mpiCharacter:            "MPI_CHARACTER",
	mpiLongDouble:           "MPI_LONG_DOUBLE",
	mpiCLongDoubleComplex:   "MPI_C_LONG_DOUBLE_COMPLEX",
	mpiCxxLongDoubleComplex: "MPI_CXX_LONG_DOUBLE_COMPLEX",
	mpiFloatInt:             "MPI_FLOAT_INT",
	mpiDoubleInt:            "MPI_DOUBLE_INT",
	mpiLongInt:              "MPI_LONG_INT",
	mpi2int:                 "MPI_2INT",
	mpiShortInt:             "MPI_SHORT_INT",
	mpiLongDoubleInt:        "MPI_LONG_DOUBLE_INT",
	mpi2real:                "MPI_2REAL",
	mpi2doublePrecision:     "MPI_2DOUBLE_PRECISION",
	mpi2integer:             "MPI_2INTEGER",
	mpiCBool:                "MPI_C_BOOL",
	mpiCxxBool:              "MPI_CXX_BOOL",
	mpiWchar:                "MPI_WCHAR",
	mpiInt8T:                "MPI_INT8_T",
	mpiUint8T:               "MPI_UINT8_T",
	mpiChar:                 "MPI_CHAR",
	mpiSignedChar:           "MPI_SIGNED_CHAR",
	mpiUnsignedChar:         "MPI_UNSIGNED_CHAR",
	mpiByte:                 "MPI_BYTE",
	mpiInt16T:               "MPI_INT16_T",
	mpiUint16T:              "MPI_UINT16_T",
	mpiInt32T:               "MPI_INT32_T",
	mpiUint32T:              "MPI_UINT32_T",
	mpiInt64T:               "MPI_INT64_T",
	mpiUint64T:              "MPI_UINT64_T",
	mpiLogical1:             "MPI_LOGICAL1",
	mpiInteger1:             "MPI_INTEGER1",
	mpiLogical2:             "MPI_LOGICAL2",
	mpiInteger2:             "MPI_INTEGER2",
	mpiReal2:                "MPI_REAL2",
	mpiLogical4:             "MPI_LOGICAL4",
	mpiInteger4:             "MPI_INTEGER4",
	mpiReal4:                "MPI_REAL4",
	mpiComplex4:             "MPI_COMPLEX4",
	mpiLogical8:             "MPI_LOGICAL8",
	mpiInteger8:             "MPI_INTEGER8",
	mpiReal8:                "MPI_REAL8",
	mpiComplex8:             "MPI_COMPLEX8",
	mpiLogical16:            "MPI_LOGICAL16",
	mpiInteger16:            "MPI_INTEGER16",
	mpiReal16:               "MPI_REAL16",
	mpiComplex16:            "MPI_COMPLEX16",
	mpiComplex32:            "MPI_COMPLEX32",
	mpixBfloat16:            "MPIX_BFLOAT16",
	mpixCFloat16:            "MPIX_C_FLOAT16",
}
