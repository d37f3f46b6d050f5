// Code generated from cmd/libmpi/gen/abi.txt. DO NOT EDIT.

package abi

import (
	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/dynamic"
	"github.com/tutti-mpi/tutti/internal/file"
	"github.com/tutti-mpi/tutti/internal/window"
)

var functions = [...]function{
	{"MPI_Send", false, subject{commKind, 5, false}, false},
	{"MPI_Send_c", true, subject{commKind, 5, false}, false},
	{"MPI_Isend", false, subject{commKind, 5, false}, false},
	{"MPI_Isend_c", true, subject{commKind, 5, false}, false},
	{"MPI_Send_init", false, subject{commKind, 5, false}, false},
	{"MPI_Send_init_c", true, subject{commKind, 5, false}, false},
	{"MPI_Ssend", false, subject{commKind, 5, false}, false},
	{"MPI_Ssend_c", true, subject{commKind, 5, false}, false},
	{"MPI_Issend", false, subject{commKind, 5, false}, false},
	{"MPI_Issend_c", true, subject{commKind, 5, false}, false},
	{"MPI_Ssend_init", false, subject{commKind, 5, false}, false},
	{"MPI_Ssend_init_c", true, subject{commKind, 5, false}, false},
	{"MPI_Bsend", false, subject{commKind, 5, false}, false},
	{"MPI_Bsend_c", true, subject{commKind, 5, false}, false},
	{"MPI_Ibsend", false, subject{commKind, 5, false}, false},
	{"MPI_Ibsend_c", true, subject{commKind, 5, false}, false},
	{"MPI_Bsend_init", false, subject{commKind, 5, false}, false},
	{"MPI_Bsend_init_c", true, subject{commKind, 5, false}, false},
	{"MPI_Rsend", false, subject{commKind, 5, false}, false},
	{"MPI_Rsend_c", true, subject{commKind, 5, false}, false},
	{"MPI_Irsend", false, subject{commKind, 5, false}, false},
	{"MPI_Irsend_c", true, subject{commKind, 5, false}, false},
	{"MPI_Rsend_init", false, subject{commKind, 5, false}, false},
	{"MPI_Rsend_init_c", true, subject{commKind, 5, false}, false},
	{"MPI_Recv", false, subject{commKind, 5, false}, false},
	{"MPI_Recv_c", true, subject{commKind, 5, false}, false},
	{"MPI_Irecv", false, subject{commKind, 5, false}, false},
	{"MPI_Irecv_c", true, subject{commKind, 5, false}, false},
	{"MPI_Recv_init", false, subject{commKind, 5, false}, false},
	{"MPI_Recv_init_c", true, subject{commKind, 5, false}, false},
	{"MPI_Sendrecv", false, subject{commKind, 10, false}, false},
	{"MPI_Sendrecv_c", true, subject{commKind, 10, false}, false},
	{"MPI_Isendrecv", false, subject{commKind, 10, false}, false},
	{"MPI_Isendrecv_c", true, subject{commKind, 10, false}, false},
	{"MPI_Sendrecv_replace", false, subject{commKind, 7, false}, false},
	{"MPI_Sendrecv_replace_c", true, subject{commKind, 7, false}, false},
	{"MPI_Isendrecv_replace", false, subject{commKind, 7, false}, false},
	{"MPI_Isendrecv_replace_c", true, subject{commKind, 7, false}, false},
	{"MPI_Probe", false, subject{commKind, 2, false}, false},
	{"MPI_Iprobe", false, subject{commKind, 2, false}, false},
	{"MPI_Mprobe", false, subject{commKind, 2, false}, false},
	{"MPI_Improbe", false, subject{commKind, 2, false}, false},
	{"MPI_Mrecv", false, subject{}, false},
	{"MPI_Mrecv_c", true, subject{}, false},
	{"MPI_Imrecv", false, subject{}, false},
	{"MPI_Imrecv_c", true, subject{}, false},
	{"MPI_Psend_init", false, subject{commKind, 6, false}, false},
	{"MPI_Psend_init_c", true, subject{commKind, 6, false}, false},
	{"MPI_Precv_init", false, subject{commKind, 6, false}, false},
	{"MPI_Precv_init_c", true, subject{commKind, 6, false}, false},
	{"MPI_Pready", false, subject{}, false},
	{"MPI_Pready_range", false, subject{}, false},
	{"MPI_Pready_list", false, subject{}, false},
	{"MPI_Parrived", false, subject{}, false},
	{"MPI_Buffer_attach", false, subject{}, false},
	{"MPI_Buffer_attach_c", true, subject{}, false},
	{"MPI_Buffer_detach", false, subject{}, false},
	{"MPI_Buffer_detach_c", true, subject{}, false},
	{"MPI_Buffer_flush", false, subject{}, false},
	{"MPI_Buffer_iflush", false, subject{}, false},
	{"MPI_Comm_attach_buffer", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_attach_buffer_c", true, subject{commKind, 0, false}, false},
	{"MPI_Comm_detach_buffer", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_detach_buffer_c", true, subject{commKind, 0, false}, false},
	{"MPI_Comm_flush_buffer", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_iflush_buffer", false, subject{commKind, 0, false}, false},
	{"MPI_Session_attach_buffer", false, subject{sessionKind, 0, false}, false},
	{"MPI_Session_attach_buffer_c", true, subject{sessionKind, 0, false}, false},
	{"MPI_Session_detach_buffer", false, subject{sessionKind, 0, false}, false},
	{"MPI_Session_detach_buffer_c", true, subject{sessionKind, 0, false}, false},
	{"MPI_Session_flush_buffer", false, subject{sessionKind, 0, false}, false},
	{"MPI_Session_iflush_buffer", false, subject{sessionKind, 0, false}, false},
	{"MPI_Wait", false, subject{}, false},
	{"MPI_Test", false, subject{}, false},
	{"MPI_Request_get_status", false, subject{}, false},
	{"MPI_Waitall", false, subject{}, false},
	{"MPI_Testall", false, subject{}, false},
	{"MPI_Request_get_status_all", false, subject{}, false},
	{"MPI_Waitany", false, subject{}, false},
	{"MPI_Testany", false, subject{}, false},
	{"MPI_Request_get_status_any", false, subject{}, false},
	{"MPI_Waitsome", false, subject{}, false},
	{"MPI_Testsome", false, subject{}, false},
	{"MPI_Request_get_status_some", false, subject{}, false},
	{"MPI_Cancel", false, subject{}, false},
	{"MPI_Request_free", false, subject{}, false},
	{"MPI_Start", false, subject{}, false},
	{"MPI_Startall", false, subject{}, false},
	{"MPI_Grequest_start", false, subject{}, false},
	{"MPI_Grequest_complete", false, subject{}, false},
	{"MPI_Get_count", false, subject{}, false},
	{"MPI_Get_count_c", true, subject{}, false},
	{"MPI_Get_elements", false, subject{}, false},
	{"MPI_Get_elements_c", true, subject{}, false},
	{"MPI_Get_elements_x", false, subject{}, false},
	{"MPI_Status_set_elements", false, subject{}, false},
	{"MPI_Status_set_elements_c", true, subject{}, false},
	{"MPI_Status_set_elements_x", false, subject{}, false},
	{"MPI_Test_cancelled", false, subject{}, false},
	{"MPI_Status_get_source", false, subject{}, false},
	{"MPI_Status_get_tag", false, subject{}, false},
	{"MPI_Status_get_error", false, subject{}, false},
	{"MPI_Status_set_cancelled", false, subject{}, false},
	{"MPI_Status_set_source", false, subject{}, false},
	{"MPI_Status_set_tag", false, subject{}, false},
	{"MPI_Status_set_error", false, subject{}, false},
	{"MPI_Type_contiguous", false, subject{}, false},
	{"MPI_Type_contiguous_c", true, subject{}, false},
	{"MPI_Type_vector", false, subject{}, false},
	{"MPI_Type_vector_c", true, subject{}, false},
	{"MPI_Type_create_hvector", false, subject{}, false},
	{"MPI_Type_create_hvector_c", true, subject{}, false},
	{"MPI_Type_indexed", false, subject{}, false},
	{"MPI_Type_indexed_c", true, subject{}, false},
	{"MPI_Type_create_hindexed", false, subject{}, false},
	{"MPI_Type_create_hindexed_c", true, subject{}, false},
	{"MPI_Type_create_indexed_block", false, subject{}, false},
	{"MPI_Type_create_indexed_block_c", true, subject{}, false},
	{"MPI_Type_create_hindexed_block", false, subject{}, false},
	{"MPI_Type_create_hindexed_block_c", true, subject{}, false},
	{"MPI_Type_create_struct", false, subject{}, false},
	{"MPI_Type_create_struct_c", true, subject{}, false},
	{"MPI_Type_create_subarray", false, subject{}, false},
	{"MPI_Type_create_subarray_c", true, subject{}, false},
	{"MPI_Type_create_darray", false, subject{}, false},
	{"MPI_Type_create_darray_c", true, subject{}, false},
	{"MPI_Type_create_resized", false, subject{}, false},
	{"MPI_Type_create_resized_c", true, subject{}, false},
	{"MPI_Type_dup", false, subject{}, false},
	{"MPI_Type_create_f90_real", false, subject{}, false},
	{"MPI_Type_create_f90_complex", false, subject{}, false},
	{"MPI_Type_create_f90_integer", false, subject{}, false},
	{"MPI_Type_match_size", false, subject{}, false},
	{"MPI_Type_get_value_index", false, subject{}, false},
	{"MPI_Type_commit", false, subject{}, false},
	{"MPI_Type_free", false, subject{}, false},
	{"MPI_Type_size", false, subject{}, false},
	{"MPI_Type_size_c", true, subject{}, false},
	{"MPI_Type_size_x", false, subject{}, false},
	{"MPI_Type_get_extent", false, subject{}, false},
	{"MPI_Type_get_extent_c", true, subject{}, false},
	{"MPI_Type_get_extent_x", false, subject{}, false},
	{"MPI_Type_get_true_extent", false, subject{}, false},
	{"MPI_Type_get_true_extent_c", true, subject{}, false},
	{"MPI_Type_get_true_extent_x", false, subject{}, false},
	{"MPI_Type_get_envelope", false, subject{}, false},
	{"MPI_Type_get_envelope_c", true, subject{}, false},
	{"MPI_Type_get_contents", false, subject{}, false},
	{"MPI_Type_get_contents_c", true, subject{}, false},
	{"MPI_Type_get_name", false, subject{}, false},
	{"MPI_Type_set_name", false, subject{}, false},
	{"MPI_Pack", false, subject{commKind, 6, false}, false},
	{"MPI_Pack_c", true, subject{commKind, 6, false}, false},
	{"MPI_Unpack", false, subject{commKind, 6, false}, false},
	{"MPI_Unpack_c", true, subject{commKind, 6, false}, false},
	{"MPI_Pack_size", false, subject{commKind, 2, false}, false},
	{"MPI_Pack_size_c", true, subject{commKind, 2, false}, false},
	{"MPI_Pack_external", false, subject{}, false},
	{"MPI_Pack_external_c", true, subject{}, false},
	{"MPI_Unpack_external", false, subject{}, false},
	{"MPI_Unpack_external_c", true, subject{}, false},
	{"MPI_Pack_external_size", false, subject{}, false},
	{"MPI_Pack_external_size_c", true, subject{}, false},
	{"MPI_Get_address", false, subject{}, false},
	{"MPI_Aint_add", false, subject{}, false},
	{"MPI_Aint_diff", false, subject{}, false},
	{"MPI_Barrier", false, subject{commKind, 0, false}, false},
	{"MPI_Ibarrier", false, subject{commKind, 0, false}, false},
	{"MPI_Barrier_init", false, subject{commKind, 0, false}, false},
	{"MPI_Bcast", false, subject{commKind, 4, false}, false},
	{"MPI_Bcast_c", true, subject{commKind, 4, false}, false},
	{"MPI_Ibcast", false, subject{commKind, 4, false}, false},
	{"MPI_Ibcast_c", true, subject{commKind, 4, false}, false},
	{"MPI_Bcast_init", false, subject{commKind, 4, false}, false},
	{"MPI_Bcast_init_c", true, subject{commKind, 4, false}, false},
	{"MPI_Gather", false, subject{commKind, 7, false}, false},
	{"MPI_Gather_c", true, subject{commKind, 7, false}, false},
	{"MPI_Igather", false, subject{commKind, 7, false}, false},
	{"MPI_Igather_c", true, subject{commKind, 7, false}, false},
	{"MPI_Gather_init", false, subject{commKind, 7, false}, false},
	{"MPI_Gather_init_c", true, subject{commKind, 7, false}, false},
	{"MPI_Gatherv", false, subject{commKind, 8, false}, false},
	{"MPI_Gatherv_c", true, subject{commKind, 8, false}, false},
	{"MPI_Igatherv", false, subject{commKind, 8, false}, false},
	{"MPI_Igatherv_c", true, subject{commKind, 8, false}, false},
	{"MPI_Gatherv_init", false, subject{commKind, 8, false}, false},
	{"MPI_Gatherv_init_c", true, subject{commKind, 8, false}, false},
	{"MPI_Scatter", false, subject{commKind, 7, false}, false},
	{"MPI_Scatter_c", true, subject{commKind, 7, false}, false},
	{"MPI_Iscatter", false, subject{commKind, 7, false}, false},
	{"MPI_Iscatter_c", true, subject{commKind, 7, false}, false},
	{"MPI_Scatter_init", false, subject{commKind, 7, false}, false},
	{"MPI_Scatter_init_c", true, subject{commKind, 7, false}, false},
	{"MPI_Scatterv", false, subject{commKind, 8, false}, false},
	{"MPI_Scatterv_c", true, subject{commKind, 8, false}, false},
	{"MPI_Iscatterv", false, subject{commKind, 8, false}, false},
	{"MPI_Iscatterv_c", true, subject{commKind, 8, false}, false},
	{"MPI_Scatterv_init", false, subject{commKind, 8, false}, false},
	{"MPI_Scatterv_init_c", true, subject{commKind, 8, false}, false},
	{"MPI_Allgather", false, subject{commKind, 6, false}, false},
	{"MPI_Allgather_c", true, subject{commKind, 6, false}, false},
	{"MPI_Iallgather", false, subject{commKind, 6, false}, false},
	{"MPI_Iallgather_c", true, subject{commKind, 6, false}, false},
	{"MPI_Allgather_init", false, subject{commKind, 6, false}, false},
	{"MPI_Allgather_init_c", true, subject{commKind, 6, false}, false},
	{"MPI_Allgatherv", false, subject{commKind, 7, false}, false},
	{"MPI_Allgatherv_c", true, subject{commKind, 7, false}, false},
	{"MPI_Iallgatherv", false, subject{commKind, 7, false}, false},
	{"MPI_Iallgatherv_c", true, subject{commKind, 7, false}, false},
	{"MPI_Allgatherv_init", false, subject{commKind, 7, false}, false},
	{"MPI_Allgatherv_init_c", true, subject{commKind, 7, false}, false},
	{"MPI_Alltoall", false, subject{commKind, 6, false}, false},
	{"MPI_Alltoall_c", true, subject{commKind, 6, false}, false},
	{"MPI_Ialltoall", false, subject{commKind, 6, false}, false},
	{"MPI_Ialltoall_c", true, subject{commKind, 6, false}, false},
	{"MPI_Alltoall_init", false, subject{commKind, 6, false}, false},
	{"MPI_Alltoall_init_c", true, subject{commKind, 6, false}, false},
	{"MPI_Alltoallv", false, subject{commKind, 8, false}, false},
	{"MPI_Alltoallv_c", true, subject{commKind, 8, false}, false},
	{"MPI_Ialltoallv", false, subject{commKind, 8, false}, false},
	{"MPI_Ialltoallv_c", true, subject{commKind, 8, false}, false},
	{"MPI_Alltoallv_init", false, subject{commKind, 8, false}, false},
	{"MPI_Alltoallv_init_c", true, subject{commKind, 8, false}, false},
	{"MPI_Alltoallw", false, subject{commKind, 8, false}, false},
	{"MPI_Alltoallw_c", true, subject{commKind, 8, false}, false},
	{"MPI_Ialltoallw", false, subject{commKind, 8, false}, false},
	{"MPI_Ialltoallw_c", true, subject{commKind, 8, false}, false},
	{"MPI_Alltoallw_init", false, subject{commKind, 8, false}, false},
	{"MPI_Alltoallw_init_c", true, subject{commKind, 8, false}, false},
	{"MPI_Neighbor_allgather", false, subject{commKind, 6, false}, false},
	{"MPI_Neighbor_allgather_c", true, subject{commKind, 6, false}, false},
	{"MPI_Ineighbor_allgather", false, subject{commKind, 6, false}, false},
	{"MPI_Ineighbor_allgather_c", true, subject{commKind, 6, false}, false},
	{"MPI_Neighbor_allgather_init", false, subject{commKind, 6, false}, false},
	{"MPI_Neighbor_allgather_init_c", true, subject{commKind, 6, false}, false},
	{"MPI_Neighbor_allgatherv", false, subject{commKind, 7, false}, false},
	{"MPI_Neighbor_allgatherv_c", true, subject{commKind, 7, false}, false},
	{"MPI_Ineighbor_allgatherv", false, subject{commKind, 7, false}, false},
	{"MPI_Ineighbor_allgatherv_c", true, subject{commKind, 7, false}, false},
	{"MPI_Neighbor_allgatherv_init", false, subject{commKind, 7, false}, false},
	{"MPI_Neighbor_allgatherv_init_c", true, subject{commKind, 7, false}, false},
	{"MPI_Neighbor_alltoall", false, subject{commKind, 6, false}, false},
	{"MPI_Neighbor_alltoall_c", true, subject{commKind, 6, false}, false},
	{"MPI_Ineighbor_alltoall", false, subject{commKind, 6, false}, false},
	{"MPI_Ineighbor_alltoall_c", true, subject{commKind, 6, false}, false},
	{"MPI_Neighbor_alltoall_init", false, subject{commKind, 6, false}, false},
	{"MPI_Neighbor_alltoall_init_c", true, subject{commKind, 6, false}, false},
	{"MPI_Neighbor_alltoallv", false, subject{commKind, 8, false}, false},
	{"MPI_Neighbor_alltoallv_c", true, subject{commKind, 8, false}, false},
	{"MPI_Ineighbor_alltoallv", false, subject{commKind, 8, false}, false},
	{"MPI_Ineighbor_alltoallv_c", true, subject{commKind, 8, false}, false},
	{"MPI_Neighbor_alltoallv_init", false, subject{commKind, 8, false}, false},
	{"MPI_Neighbor_alltoallv_init_c", true, subject{commKind, 8, false}, false},
	{"MPI_Neighbor_alltoallw", false, subject{commKind, 8, false}, false},
	{"MPI_Neighbor_alltoallw_c", true, subject{commKind, 8, false}, false},
	{"MPI_Ineighbor_alltoallw", false, subject{commKind, 8, false}, false},
	{"MPI_Ineighbor_alltoallw_c", true, subject{commKind, 8, false}, false},
	{"MPI_Neighbor_alltoallw_init", false, subject{commKind, 8, false}, false},
	{"MPI_Neighbor_alltoallw_init_c", true, subject{commKind, 8, false}, false},
	{"MPI_Reduce", false, subject{commKind, 6, false}, false},
	{"MPI_Reduce_c", true, subject{commKind, 6, false}, false},
	{"MPI_Ireduce", false, subject{commKind, 6, false}, false},
	{"MPI_Ireduce_c", true, subject{commKind, 6, false}, false},
	{"MPI_Reduce_init", false, subject{commKind, 6, false}, false},
	{"MPI_Reduce_init_c", true, subject{commKind, 6, false}, false},
	{"MPI_Allreduce", false, subject{commKind, 5, false}, false},
	{"MPI_Allreduce_c", true, subject{commKind, 5, false}, false},
	{"MPI_Iallreduce", false, subject{commKind, 5, false}, false},
	{"MPI_Iallreduce_c", true, subject{commKind, 5, false}, false},
	{"MPI_Allreduce_init", false, subject{commKind, 5, false}, false},
	{"MPI_Allreduce_init_c", true, subject{commKind, 5, false}, false},
	{"MPI_Scan", false, subject{commKind, 5, false}, false},
	{"MPI_Scan_c", true, subject{commKind, 5, false}, false},
	{"MPI_Iscan", false, subject{commKind, 5, false}, false},
	{"MPI_Iscan_c", true, subject{commKind, 5, false}, false},
	{"MPI_Scan_init", false, subject{commKind, 5, false}, false},
	{"MPI_Scan_init_c", true, subject{commKind, 5, false}, false},
	{"MPI_Exscan", false, subject{commKind, 5, false}, false},
	{"MPI_Exscan_c", true, subject{commKind, 5, false}, false},
	{"MPI_Iexscan", false, subject{commKind, 5, false}, false},
	{"MPI_Iexscan_c", true, subject{commKind, 5, false}, false},
	{"MPI_Exscan_init", false, subject{commKind, 5, false}, false},
	{"MPI_Exscan_init_c", true, subject{commKind, 5, false}, false},
	{"MPI_Reduce_scatter_block", false, subject{commKind, 5, false}, false},
	{"MPI_Reduce_scatter_block_c", true, subject{commKind, 5, false}, false},
	{"MPI_Ireduce_scatter_block", false, subject{commKind, 5, false}, false},
	{"MPI_Ireduce_scatter_block_c", true, subject{commKind, 5, false}, false},
	{"MPI_Reduce_scatter_block_init", false, subject{commKind, 5, false}, false},
	{"MPI_Reduce_scatter_block_init_c", true, subject{commKind, 5, false}, false},
	{"MPI_Reduce_scatter", false, subject{commKind, 5, false}, false},
	{"MPI_Reduce_scatter_c", true, subject{commKind, 5, false}, false},
	{"MPI_Ireduce_scatter", false, subject{commKind, 5, false}, false},
	{"MPI_Ireduce_scatter_c", true, subject{commKind, 5, false}, false},
	{"MPI_Reduce_scatter_init", false, subject{commKind, 5, false}, false},
	{"MPI_Reduce_scatter_init_c", true, subject{commKind, 5, false}, false},
	{"MPI_Reduce_local", false, subject{}, false},
	{"MPI_Reduce_local_c", true, subject{}, false},
	{"MPI_Op_create", false, subject{}, false},
	{"MPI_Op_create_c", true, subject{}, false},
	{"MPI_Op_commutative", false, subject{}, false},
	{"MPI_Op_free", false, subject{}, false},
	{"MPI_Group_size", false, subject{}, false},
	{"MPI_Group_rank", false, subject{}, false},
	{"MPI_Group_compare", false, subject{}, false},
	{"MPI_Group_translate_ranks", false, subject{}, false},
	{"MPI_Group_union", false, subject{}, false},
	{"MPI_Group_intersection", false, subject{}, false},
	{"MPI_Group_difference", false, subject{}, false},
	{"MPI_Group_incl", false, subject{}, false},
	{"MPI_Group_excl", false, subject{}, false},
	{"MPI_Group_range_incl", false, subject{}, false},
	{"MPI_Group_range_excl", false, subject{}, false},
	{"MPI_Group_from_session_pset", false, subject{sessionKind, 0, false}, false},
	{"MPI_Group_free", false, subject{}, false},
	{"MPI_Comm_group", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_remote_group", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_rank", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_size", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_remote_size", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_test_inter", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_compare", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_dup", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_idup", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_dup_with_info", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_idup_with_info", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_create", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_create_group", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_create_from_group", false, subject{errhandlerKind, 3, false}, false},
	{"MPI_Comm_split", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_split_type", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_free", false, subject{commKind, 0, true}, false},
	{"MPI_Comm_disconnect", false, subject{commKind, 0, true}, false},
	{"MPI_Comm_get_info", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_set_info", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_get_name", false, subject{}, false},
	{"MPI_Comm_set_name", false, subject{commKind, 0, false}, false},
	{"MPI_Intercomm_create", false, subject{commKind, 0, false}, false},
	{"MPI_Intercomm_create_from_groups", false, subject{errhandlerKind, 6, false}, false},
	{"MPI_Intercomm_merge", false, subject{commKind, 0, false}, false},
	{"MPI_Comm_create_keyval", false, subject{}, false},
	{"MPI_Keyval_create", false, subject{}, false},
	{"MPI_Type_create_keyval", false, subject{}, false},
	{"MPI_Win_create_keyval", false, subject{}, false},
	{"MPI_Comm_free_keyval", false, subject{}, false},
	{"MPI_Keyval_free", false, subject{}, false},
	{"MPI_Type_free_keyval", false, subject{}, false},
	{"MPI_Win_free_keyval", false, subject{}, false},
	{"MPI_Comm_set_attr", false, subject{commKind, 0, false}, false},
	{"MPI_Attr_put", false, subject{commKind, 0, false}, false},
	{"MPI_Type_set_attr", false, subject{}, false},
	{"MPI_Win_set_attr", false, subject{winKind, 0, false}, false},
	{"MPI_Comm_get_attr", false, subject{commKind, 0, false}, false},
	{"MPI_Attr_get", false, subject{commKind, 0, false}, false},
	{"MPI_Type_get_attr", false, subject{}, false},
	{"MPI_Win_get_attr", false, subject{winKind, 0, false}, false},
	{"MPI_Comm_delete_attr", false, subject{commKind, 0, false}, false},
	{"MPI_Attr_delete", false, subject{commKind, 0, false}, false},
	{"MPI_Type_delete_attr", false, subject{}, false},
	{"MPI_Win_delete_attr", false, subject{winKind, 0, false}, false},
	{"MPI_Topo_test", false, subject{commKind, 0, false}, false},
	{"MPI_Dims_create", false, subject{}, false},
	{"MPI_Cart_create", false, subject{commKind, 0, false}, false},
	{"MPI_Cart_map", false, subject{commKind, 0, false}, false},
	{"MPI_Cartdim_get", false, subject{commKind, 0, false}, false},
	{"MPI_Cart_get", false, subject{commKind, 0, false}, false},
	{"MPI_Cart_rank", false, subject{commKind, 0, false}, false},
	{"MPI_Cart_coords", false, subject{commKind, 0, false}, false},
	{"MPI_Cart_shift", false, subject{commKind, 0, false}, false},
	{"MPI_Cart_sub", false, subject{commKind, 0, false}, false},
	{"MPI_Graph_create", false, subject{commKind, 0, false}, false},
	{"MPI_Graph_map", false, subject{commKind, 0, false}, false},
	{"MPI_Graphdims_get", false, subject{commKind, 0, false}, false},
	{"MPI_Graph_get", false, subject{commKind, 0, false}, false},
	{"MPI_Graph_neighbors_count", false, subject{commKind, 0, false}, false},
	{"MPI_Graph_neighbors", false, subject{commKind, 0, false}, false},
	{"MPI_Dist_graph_create", false, subject{commKind, 0, false}, false},
	{"MPI_Dist_graph_create_adjacent", false, subject{commKind, 0, false}, false},
	{"MPI_Dist_graph_neighbors_count", false, subject{commKind, 0, false}, false},
	{"MPI_Dist_graph_neighbors", false, subject{commKind, 0, false}, false},
	{"MPI_Get_version", false, subject{}, false},
	{"MPI_Abi_get_version", false, subject{}, false},
	{"MPI_Get_library_version", false, subject{}, false},
	{"MPI_Get_processor_name", false, subject{}, false},
	{"MPI_Get_hw_resource_info", false, subject{}, false},
	{"MPI_Abi_get_info", false, subject{}, false},
	{"MPI_Abi_get_fortran_info", false, subject{}, false},
	{"MPI_Abi_set_fortran_info", false, subject{}, false},
	{"MPI_Abi_get_fortran_booleans", false, subject{}, false},
	{"MPI_Abi_set_fortran_booleans", false, subject{}, false},
	{"MPI_Alloc_mem", false, subject{}, false},
	{"MPI_Free_mem", false, subject{}, false},
	{"MPI_Wtime", false, subject{}, false},
	{"MPI_Wtick", false, subject{}, false},
	{"MPI_Pcontrol", false, subject{}, false},
	{"MPI_Comm_create_errhandler", false, subject{}, false},
	{"MPI_Win_create_errhandler", false, subject{}, false},
	{"MPI_File_create_errhandler", false, subject{fileKind, -1, false}, false},
	{"MPI_Session_create_errhandler", false, subject{}, false},
	{"MPI_Comm_set_errhandler", false, subject{commKind, 0, false}, false},
	{"MPI_Win_set_errhandler", false, subject{winKind, 0, false}, false},
	{"MPI_File_set_errhandler", false, subject{fileKind, 0, false}, false},
	{"MPI_Session_set_errhandler", false, subject{sessionKind, 0, false}, false},
	{"MPI_Comm_get_errhandler", false, subject{commKind, 0, false}, false},
	{"MPI_Win_get_errhandler", false, subject{winKind, 0, false}, false},
	{"MPI_File_get_errhandler", false, subject{fileKind, 0, false}, false},
	{"MPI_Session_get_errhandler", false, subject{sessionKind, 0, false}, false},
	{"MPI_Comm_call_errhandler", false, subject{commKind, 0, false}, false},
	{"MPI_Win_call_errhandler", false, subject{winKind, 0, false}, false},
	{"MPI_File_call_errhandler", false, subject{fileKind, 0, false}, false},
	{"MPI_Session_call_errhandler", false, subject{sessionKind, 0, false}, false},
	{"MPI_Errhandler_free", false, subject{}, false},
	{"MPI_Error_class", false, subject{}, false},
	{"MPI_Error_string", false, subject{}, false},
	{"MPI_Add_error_class", false, subject{}, false},
	{"MPI_Add_error_code", false, subject{}, false},
	{"MPI_Add_error_string", false, subject{}, false},
	{"MPI_Remove_error_class", false, subject{}, false},
	{"MPI_Remove_error_code", false, subject{}, false},
	{"MPI_Remove_error_string", false, subject{}, false},
	{"MPI_Info_create", false, subject{}, false},
	{"MPI_Info_create_env", false, subject{}, false},
	{"MPI_Info_dup", false, subject{}, false},
	{"MPI_Info_free", false, subject{}, false},
	{"MPI_Info_set", false, subject{}, false},
	{"MPI_Info_delete", false, subject{}, false},
	{"MPI_Info_get", false, subject{}, false},
	{"MPI_Info_get_string", false, subject{}, false},
	{"MPI_Info_get_valuelen", false, subject{}, false},
	{"MPI_Info_get_nkeys", false, subject{}, false},
	{"MPI_Info_get_nthkey", false, subject{}, false},
	{"MPI_Init", false, subject{}, false},
	{"MPI_Init_thread", false, subject{}, false},
	{"MPI_Finalize", false, subject{}, false},
	{"MPI_Initialized", false, subject{}, false},
	{"MPI_Finalized", false, subject{}, false},
	{"MPI_Query_thread", false, subject{}, false},
	{"MPI_Is_thread_main", false, subject{}, false},
	{"MPI_Abort", false, subject{commKind, 0, false}, false},
	{"MPI_Session_init", false, subject{errhandlerKind, 1, false}, false},
	{"MPI_Session_finalize", false, subject{sessionKind, 0, true}, false},
	{"MPI_Session_get_info", false, subject{sessionKind, 0, false}, false},
	{"MPI_Session_get_num_psets", false, subject{sessionKind, 0, false}, false},
	{"MPI_Session_get_nth_pset", false, subject{sessionKind, 0, false}, false},
	{"MPI_Session_get_pset_info", false, subject{sessionKind, 0, false}, false},
	{"MPI_Comm_spawn", false, subject{commKind, 5, false}, false},
	{"MPI_Comm_spawn_multiple", false, subject{commKind, 6, false}, false},
	{"MPI_Comm_get_parent", false, subject{}, false},
	{"MPI_Open_port", false, subject{}, false},
	{"MPI_Close_port", false, subject{}, false},
	{"MPI_Comm_accept", false, subject{commKind, 3, false}, false},
	{"MPI_Comm_connect", false, subject{commKind, 3, false}, false},
	{"MPI_Comm_join", false, subject{}, false},
	{"MPI_Publish_name", false, subject{}, false},
	{"MPI_Unpublish_name", false, subject{}, false},
	{"MPI_Lookup_name", false, subject{}, false},
	{"MPI_Win_create", false, subject{commKind, 4, false}, false},
	{"MPI_Win_create_c", true, subject{commKind, 4, false}, false},
	{"MPI_Win_allocate", false, subject{commKind, 3, false}, false},
	{"MPI_Win_allocate_c", true, subject{commKind, 3, false}, false},
	{"MPI_Win_allocate_shared", false, subject{commKind, 3, false}, false},
	{"MPI_Win_allocate_shared_c", true, subject{commKind, 3, false}, false},
	{"MPI_Win_create_dynamic", false, subject{commKind, 1, false}, false},
	{"MPI_Win_shared_query", false, subject{winKind, 0, false}, false},
	{"MPI_Win_shared_query_c", true, subject{winKind, 0, false}, false},
	{"MPI_Win_attach", false, subject{winKind, 0, false}, false},
	{"MPI_Win_detach", false, subject{winKind, 0, false}, false},
	{"MPI_Win_free", false, subject{winKind, 0, true}, false},
	{"MPI_Win_get_group", false, subject{winKind, 0, false}, false},
	{"MPI_Win_get_info", false, subject{winKind, 0, false}, false},
	{"MPI_Win_set_info", false, subject{winKind, 0, false}, false},
	{"MPI_Win_get_name", false, subject{}, false},
	{"MPI_Win_set_name", false, subject{winKind, 0, false}, false},
	{"MPI_Put", false, subject{winKind, 7, false}, false},
	{"MPI_Put_c", true, subject{winKind, 7, false}, false},
	{"MPI_Rput", false, subject{winKind, 7, false}, false},
	{"MPI_Rput_c", true, subject{winKind, 7, false}, false},
	{"MPI_Get", false, subject{winKind, 7, false}, false},
	{"MPI_Get_c", true, subject{winKind, 7, false}, false},
	{"MPI_Rget", false, subject{winKind, 7, false}, false},
	{"MPI_Rget_c", true, subject{winKind, 7, false}, false},
	{"MPI_Accumulate", false, subject{winKind, 8, false}, false},
	{"MPI_Accumulate_c", true, subject{winKind, 8, false}, false},
	{"MPI_Raccumulate", false, subject{winKind, 8, false}, false},
	{"MPI_Raccumulate_c", true, subject{winKind, 8, false}, false},
	{"MPI_Get_accumulate", false, subject{winKind, 11, false}, false},
	{"MPI_Get_accumulate_c", true, subject{winKind, 11, false}, false},
	{"MPI_Rget_accumulate", false, subject{winKind, 11, false}, false},
	{"MPI_Rget_accumulate_c", true, subject{winKind, 11, false}, false},
	{"MPI_Fetch_and_op", false, subject{winKind, 6, false}, false},
	{"MPI_Compare_and_swap", false, subject{winKind, 6, false}, false},
	{"MPI_Win_fence", false, subject{winKind, 1, false}, false},
	{"MPI_Win_start", false, subject{winKind, 2, false}, false},
	{"MPI_Win_post", false, subject{winKind, 2, false}, false},
	{"MPI_Win_complete", false, subject{winKind, 0, false}, false},
	{"MPI_Win_wait", false, subject{winKind, 0, false}, false},
	{"MPI_Win_test", false, subject{winKind, 0, false}, false},
	{"MPI_Win_lock", false, subject{winKind, 3, false}, false},
	{"MPI_Win_unlock", false, subject{winKind, 1, false}, false},
	{"MPI_Win_lock_all", false, subject{winKind, 1, false}, false},
	{"MPI_Win_unlock_all", false, subject{winKind, 0, false}, false},
	{"MPI_Win_flush", false, subject{winKind, 1, false}, false},
	{"MPI_Win_flush_local", false, subject{winKind, 1, false}, false},
	{"MPI_Win_flush_all", false, subject{winKind, 0, false}, false},
	{"MPI_Win_flush_local_all", false, subject{winKind, 0, false}, false},
	{"MPI_Win_sync", false, subject{winKind, 0, false}, false},
	{"MPI_File_open", false, subject{fileKind, -1, false}, false},
	{"MPI_File_close", false, subject{fileKind, 0, true}, false},
	{"MPI_File_delete", false, subject{fileKind, -1, false}, false},
	{"MPI_File_set_size", false, subject{fileKind, 0, false}, false},
	{"MPI_File_preallocate", false, subject{fileKind, 0, false}, false},
	{"MPI_File_get_size", false, subject{fileKind, 0, false}, false},
	{"MPI_File_get_group", false, subject{fileKind, 0, false}, false},
	{"MPI_File_get_amode", false, subject{fileKind, 0, false}, false},
	{"MPI_File_get_info", false, subject{fileKind, 0, false}, false},
	{"MPI_File_set_info", false, subject{fileKind, 0, false}, false},
	{"MPI_File_set_view", false, subject{fileKind, 0, false}, false},
	{"MPI_File_get_view", false, subject{fileKind, 0, false}, false},
	{"MPI_File_get_type_extent", false, subject{fileKind, 0, false}, false},
	{"MPI_File_get_type_extent_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_set_atomicity", false, subject{fileKind, 0, false}, false},
	{"MPI_File_get_atomicity", false, subject{fileKind, 0, false}, false},
	{"MPI_File_sync", false, subject{fileKind, 0, false}, false},
	{"MPI_File_seek", false, subject{fileKind, 0, false}, false},
	{"MPI_File_seek_shared", false, subject{fileKind, 0, false}, false},
	{"MPI_File_get_position", false, subject{fileKind, 0, false}, false},
	{"MPI_File_get_position_shared", false, subject{fileKind, 0, false}, false},
	{"MPI_File_get_byte_offset", false, subject{fileKind, 0, false}, false},
	{"MPI_Register_datarep", false, subject{fileKind, -1, false}, false},
	{"MPI_Register_datarep_c", true, subject{fileKind, -1, false}, false},
	{"MPI_File_read_at", false, subject{fileKind, 0, false}, false},
	{"MPI_File_read_at_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_iread_at", false, subject{fileKind, 0, false}, false},
	{"MPI_File_iread_at_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_write_at", false, subject{fileKind, 0, false}, false},
	{"MPI_File_write_at_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_iwrite_at", false, subject{fileKind, 0, false}, false},
	{"MPI_File_iwrite_at_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_read_at_all", false, subject{fileKind, 0, false}, false},
	{"MPI_File_read_at_all_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_iread_at_all", false, subject{fileKind, 0, false}, false},
	{"MPI_File_iread_at_all_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_read_at_all_begin", false, subject{fileKind, 0, false}, false},
	{"MPI_File_read_at_all_begin_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_write_at_all", false, subject{fileKind, 0, false}, false},
	{"MPI_File_write_at_all_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_iwrite_at_all", false, subject{fileKind, 0, false}, false},
	{"MPI_File_iwrite_at_all_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_write_at_all_begin", false, subject{fileKind, 0, false}, false},
	{"MPI_File_write_at_all_begin_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_read", false, subject{fileKind, 0, false}, false},
	{"MPI_File_read_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_iread", false, subject{fileKind, 0, false}, false},
	{"MPI_File_iread_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_write", false, subject{fileKind, 0, false}, false},
	{"MPI_File_write_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_iwrite", false, subject{fileKind, 0, false}, false},
	{"MPI_File_iwrite_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_read_all", false, subject{fileKind, 0, false}, false},
	{"MPI_File_read_all_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_iread_all", false, subject{fileKind, 0, false}, false},
	{"MPI_File_iread_all_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_read_all_begin", false, subject{fileKind, 0, false}, false},
	{"MPI_File_read_all_begin_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_write_all", false, subject{fileKind, 0, false}, false},
	{"MPI_File_write_all_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_iwrite_all", false, subject{fileKind, 0, false}, false},
	{"MPI_File_iwrite_all_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_write_all_begin", false, subject{fileKind, 0, false}, false},
	{"MPI_File_write_all_begin_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_read_shared", false, subject{fileKind, 0, false}, false},
	{"MPI_File_read_shared_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_iread_shared", false, subject{fileKind, 0, false}, false},
	{"MPI_File_iread_shared_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_write_shared", false, subject{fileKind, 0, false}, false},
	{"MPI_File_write_shared_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_iwrite_shared", false, subject{fileKind, 0, false}, false},
	{"MPI_File_iwrite_shared_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_read_ordered", false, subject{fileKind, 0, false}, false},
	{"MPI_File_read_ordered_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_read_ordered_begin", false, subject{fileKind, 0, false}, false},
	{"MPI_File_read_ordered_begin_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_write_ordered", false, subject{fileKind, 0, false}, false},
	{"MPI_File_write_ordered_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_write_ordered_begin", false, subject{fileKind, 0, false}, false},
	{"MPI_File_write_ordered_begin_c", true, subject{fileKind, 0, false}, false},
	{"MPI_File_read_at_all_end", false, subject{fileKind, 0, false}, false},
	{"MPI_File_write_at_all_end", false, subject{fileKind, 0, false}, false},
	{"MPI_File_read_all_end", false, subject{fileKind, 0, false}, false},
	{"MPI_File_write_all_end", false, subject{fileKind, 0, false}, false},
	{"MPI_File_read_ordered_end", false, subject{fileKind, 0, false}, false},
	{"MPI_File_write_ordered_end", false, subject{fileKind, 0, false}, false},
	{"MPI_Comm_toint", false, subject{commKind, 0, false}, false},
	{"MPI_Errhandler_toint", false, subject{errhandlerKind, 0, false}, false},
	{"MPI_File_toint", false, subject{fileKind, 0, false}, false},
	{"MPI_Group_toint", false, subject{}, false},
	{"MPI_Info_toint", false, subject{}, false},
	{"MPI_Message_toint", false, subject{}, false},
	{"MPI_Op_toint", false, subject{}, false},
	{"MPI_Request_toint", false, subject{}, false},
	{"MPI_Session_toint", false, subject{sessionKind, 0, false}, false},
	{"MPI_Type_toint", false, subject{}, false},
	{"MPI_Win_toint", false, subject{winKind, 0, false}, false},
	{"MPI_Comm_fromint", false, subject{}, false},
	{"MPI_Errhandler_fromint", false, subject{}, false},
	{"MPI_File_fromint", false, subject{fileKind, -1, false}, false},
	{"MPI_Group_fromint", false, subject{}, false},
	{"MPI_Info_fromint", false, subject{}, false},
	{"MPI_Message_fromint", false, subject{}, false},
	{"MPI_Op_fromint", false, subject{}, false},
	{"MPI_Request_fromint", false, subject{}, false},
	{"MPI_Session_fromint", false, subject{}, false},
	{"MPI_Type_fromint", false, subject{}, false},
	{"MPI_Win_fromint", false, subject{}, false},
	{"MPIX_Comm_revoke", false, subject{commKind, 0, false}, false},
	{"MPIX_Comm_is_revoked", false, subject{commKind, 0, false}, false},
	{"MPIX_Comm_get_failed", false, subject{commKind, 0, false}, false},
	{"MPIX_Comm_ack_failed", false, subject{commKind, 0, false}, false},
	{"MPIX_Comm_failure_ack", false, subject{commKind, 0, false}, false},
	{"MPIX_Comm_failure_get_acked", false, subject{commKind, 0, false}, false},
	{"MPIX_Comm_agree", false, subject{commKind, 0, false}, false},
	{"MPIX_Comm_iagree", false, subject{commKind, 0, false}, false},
	{"MPIX_Comm_shrink", false, subject{commKind, 0, false}, false},
	{"MPIX_Comm_ishrink", false, subject{commKind, 0, false}, false},
	{"MPI_Address", false, subject{}, false},
	{"MPI_Errhandler_create", false, subject{}, false},
	{"MPI_Errhandler_set", false, subject{commKind, 0, false}, false},
	{"MPI_Errhandler_get", false, subject{commKind, 0, false}, false},
	{"MPI_Type_lb", false, subject{}, false},
	{"MPI_Type_ub", false, subject{}, false},
	{"MPI_Type_extent", false, subject{}, false},
	{"MPI_Type_hvector", false, subject{}, false},
	{"MPI_Type_hindexed", false, subject{}, false},
	{"MPI_Type_struct", false, subject{}, false},
	{"MPI_Comm_create_keyval", false, subject{}, true},
	{"MPI_Type_create_keyval", false, subject{}, true},
	{"MPI_Win_create_keyval", false, subject{}, true},
	{"MPI_Comm_set_attr", false, subject{commKind, 0, false}, true},
	{"MPI_Type_set_attr", false, subject{}, true},
	{"MPI_Win_set_attr", false, subject{winKind, 0, false}, true},
	{"MPI_Comm_get_attr", false, subject{commKind, 0, false}, true},
	{"MPI_Type_get_attr", false, subject{}, true},
	{"MPI_Win_get_attr", false, subject{winKind, 0, false}, true},
	{"MPI_Comm_get_peers", false, subject{}, true},
	{"MPI_Type_create_section", false, subject{}, true},
	{"MPI_Bound_copy", false, subject{}, true},
	{"MPI_Request_watch", false, subject{}, true},
	{"MPI_Refuse_buffer", false, subject{}, true},
	{"MPI_T_init_thread", false, subject{}, false},
	{"MPI_T_finalize", false, subject{}, false},
	{"MPI_T_cvar_get_num", false, subject{}, false},
	{"MPI_T_cvar_get_index", false, subject{}, false},
	{"MPI_T_cvar_get_info", false, subject{}, false},
	{"MPI_T_cvar_handle_alloc", false, subject{}, false},
	{"MPI_T_cvar_handle_free", false, subject{}, false},
	{"MPI_T_cvar_read", false, subject{}, false},
	{"MPI_T_cvar_write", false, subject{}, false},
	{"MPI_T_category_get_num", false, subject{}, false},
	{"MPI_T_category_changed", false, subject{}, false},
	{"MPI_T_category_get_index", false, subject{}, false},
	{"MPI_T_category_get_info", false, subject{}, false},
	{"MPI_T_category_get_num_events", false, subject{}, false},
	{"MPI_T_category_get_cvars", false, subject{}, false},
	{"MPI_T_category_get_pvars", false, subject{}, false},
	{"MPI_T_category_get_events", false, subject{}, false},
	{"MPI_T_category_get_categories", false, subject{}, false},
	{"MPI_T_pvar_get_num", false, subject{}, false},
	{"MPI_T_event_get_num", false, subject{}, false},
	{"MPI_T_source_get_num", false, subject{}, false},
	{"MPI_T_pvar_session_create", false, subject{}, false},
	{"MPI_T_pvar_session_free", false, subject{}, false},
	{"MPI_T_pvar_start", false, subject{}, false},
	{"MPI_T_pvar_stop", false, subject{}, false},
	{"MPI_T_pvar_reset", false, subject{}, false},
	{"MPI_T_pvar_read", false, subject{}, false},
	{"MPI_T_pvar_readreset", false, subject{}, false},
	{"MPI_T_pvar_write", false, subject{}, false},
	{"MPI_T_pvar_handle_free", false, subject{}, false},
	{"MPI_T_pvar_handle_alloc", false, subject{}, false},
	{"MPI_T_pvar_get_index", false, subject{}, false},
	{"MPI_T_pvar_get_info", false, subject{}, false},
	{"MPI_T_enum_get_info", false, subject{}, false},
	{"MPI_T_enum_get_item", false, subject{}, false},
	{"MPI_T_source_get_info", false, subject{}, false},
	{"MPI_T_source_get_timestamp", false, subject{}, false},
	{"MPI_T_event_get_index", false, subject{}, false},
	{"MPI_T_event_get_info", false, subject{}, false},
	{"MPI_T_event_handle_alloc", false, subject{}, false},
	{"MPI_T_event_handle_free", false, subject{}, false},
	{"MPI_T_event_handle_get_info", false, subject{}, false},
	{"MPI_T_event_handle_set_info", false, subject{}, false},
	{"MPI_T_event_callback_get_info", false, subject{}, false},
	{"MPI_T_event_callback_set_info", false, subject{}, false},
	{"MPI_T_event_register_callback", false, subject{}, false},
	{"MPI_T_event_set_dropped_handler", false, subject{}, false},
	{"MPI_T_event_read", false, subject{}, false},
	{"MPI_T_event_copy", false, subject{}, false},
	{"MPI_T_event_get_source", false, subject{}, false},
	{"MPI_T_event_get_timestamp", false, subject{}, false},
	699: {subject: subject{commKind, 0, false}},
}

var methods = [...]func(*Call, *arguments){
	0: func(c *Call, a *arguments) {
		c.send(comm.Standard, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	1: func(c *Call, a *arguments) {
		c.send(comm.Standard, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	2: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[6])
		c.send(comm.Standard, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	3: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[6])
		c.send(comm.Standard, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	4: func(c *Call, a *arguments) {
		c.form, c.made = persistent, need(a[6])
		c.send(comm.Standard, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	5: func(c *Call, a *arguments) {
		c.form, c.made = persistent, need(a[6])
		c.send(comm.Standard, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	6: func(c *Call, a *arguments) {
		c.send(comm.Synchronous, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	7: func(c *Call, a *arguments) {
		c.send(comm.Synchronous, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	8: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[6])
		c.send(comm.Synchronous, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	9: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[6])
		c.send(comm.Synchronous, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	10: func(c *Call, a *arguments) {
		c.form, c.made = persistent, need(a[6])
		c.send(comm.Synchronous, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	11: func(c *Call, a *arguments) {
		c.form, c.made = persistent, need(a[6])
		c.send(comm.Synchronous, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	12: func(c *Call, a *arguments) {
		c.send(comm.Buffered, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	13: func(c *Call, a *arguments) {
		c.send(comm.Buffered, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	14: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[6])
		c.send(comm.Buffered, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	15: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[6])
		c.send(comm.Buffered, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	16: func(c *Call, a *arguments) {
		c.form, c.made = persistent, need(a[6])
		c.send(comm.Buffered, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	17: func(c *Call, a *arguments) {
		c.form, c.made = persistent, need(a[6])
		c.send(comm.Buffered, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	18: func(c *Call, a *arguments) {
		c.send(comm.Ready, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	19: func(c *Call, a *arguments) {
		c.send(comm.Ready, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	20: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[6])
		c.send(comm.Ready, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	21: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[6])
		c.send(comm.Ready, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	22: func(c *Call, a *arguments) {
		c.form, c.made = persistent, need(a[6])
		c.send(comm.Ready, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	23: func(c *Call, a *arguments) {
		c.form, c.made = persistent, need(a[6])
		c.send(comm.Ready, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	24: func(c *Call, a *arguments) {
		c.status = address(a[6])
		c.recv(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	25: func(c *Call, a *arguments) {
		c.status = address(a[6])
		c.recv(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	26: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[6])
		c.recv(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	27: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[6])
		c.recv(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	28: func(c *Call, a *arguments) {
		c.form, c.made = persistent, need(a[6])
		c.recv(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	29: func(c *Call, a *arguments) {
		c.form, c.made = persistent, need(a[6])
		c.recv(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), c.comm(handle(a[5])))
	},
	30: func(c *Call, a *arguments) {
		c.status = address(a[11])
		c.sendrecv(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), data{at: address(a[5]), count: int(a[6]), of: handle(a[7])}, int(a[8]), int(a[9]), c.comm(handle(a[10])))
	},
	31: func(c *Call, a *arguments) {
		c.status = address(a[11])
		c.sendrecv(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), data{at: address(a[5]), count: int(a[6]), of: handle(a[7])}, int(a[8]), int(a[9]), c.comm(handle(a[10])))
	},
	32: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[11])
		c.sendrecv(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), data{at: address(a[5]), count: int(a[6]), of: handle(a[7])}, int(a[8]), int(a[9]), c.comm(handle(a[10])))
	},
	33: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[11])
		c.sendrecv(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), data{at: address(a[5]), count: int(a[6]), of: handle(a[7])}, int(a[8]), int(a[9]), c.comm(handle(a[10])))
	},
	34: func(c *Call, a *arguments) {
		c.status = address(a[8])
		c.sendrecvReplace(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), int(a[5]), int(a[6]), c.comm(handle(a[7])))
	},
	35: func(c *Call, a *arguments) {
		c.status = address(a[8])
		c.sendrecvReplace(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), int(a[5]), int(a[6]), c.comm(handle(a[7])))
	},
	36: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[8])
		c.sendrecvReplace(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), int(a[5]), int(a[6]), c.comm(handle(a[7])))
	},
	37: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[8])
		c.sendrecvReplace(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), int(a[4]), int(a[5]), int(a[6]), c.comm(handle(a[7])))
	},
	38: func(c *Call, a *arguments) {
		c.status = address(a[3])
		c.probe(int(a[0]), int(a[1]), c.comm(handle(a[2])))
	},
	39: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.iprobe(int(a[0]), int(a[1]), c.comm(handle(a[2])), ints{need(a[3]), 4})
	},
	40: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.mprobe(int(a[0]), int(a[1]), c.comm(handle(a[2])), need(a[3]))
	},
	41: func(c *Call, a *arguments) {
		c.status = address(a[5])
		c.improbe(int(a[0]), int(a[1]), c.comm(handle(a[2])), ints{need(a[3]), 4}, need(a[4]))
	},
	42: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.mrecv(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, need(a[3]))
	},
	43: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.mrecv(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, need(a[3]))
	},
	44: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[4])
		c.mrecv(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, need(a[3]))
	},
	45: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[4])
		c.mrecv(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, need(a[3]))
	},
	46: func(c *Call, a *arguments) {
		c.hints(handle(a[7]))
		c.form, c.made = persistent, need(a[8])
		c.psendInit(address(a[0]), int(a[1]), int(a[2]), handle(a[3]), int(a[4]), int(a[5]), c.comm(handle(a[6])))
	},
	47: func(c *Call, a *arguments) {
		c.hints(handle(a[7]))
		c.form, c.made = persistent, need(a[8])
		c.psendInit(address(a[0]), int(a[1]), int(a[2]), handle(a[3]), int(a[4]), int(a[5]), c.comm(handle(a[6])))
	},
	48: func(c *Call, a *arguments) {
		c.hints(handle(a[7]))
		c.form, c.made = persistent, need(a[8])
		c.precvInit(address(a[0]), int(a[1]), int(a[2]), handle(a[3]), int(a[4]), int(a[5]), c.comm(handle(a[6])))
	},
	49: func(c *Call, a *arguments) {
		c.hints(handle(a[7]))
		c.form, c.made = persistent, need(a[8])
		c.precvInit(address(a[0]), int(a[1]), int(a[2]), handle(a[3]), int(a[4]), int(a[5]), c.comm(handle(a[6])))
	},
	50: func(c *Call, a *arguments) { c.pready(int(a[0]), c.request(handle(a[1]))) },
	51: func(c *Call, a *arguments) { c.preadyRange(int(a[0]), int(a[1]), c.request(handle(a[2]))) },
	52: func(c *Call, a *arguments) { c.preadyList(int(a[0]), ints{address(a[1]), 4}, c.request(handle(a[2]))) },
	53: func(c *Call, a *arguments) { c.parrived(handle(a[0]), int(a[1]), ints{need(a[2]), 4}) },
	54: func(c *Call, a *arguments) { c.attachBuffer(c.processBuffer(), address(a[0]), int(a[1])) },
	55: func(c *Call, a *arguments) { c.attachBuffer(c.processBuffer(), address(a[0]), int(a[1])) },
	56: func(c *Call, a *arguments) { c.detachBuffer(c.processBuffer(), need(a[0]), ints{need(a[1]), 4}) },
	57: func(c *Call, a *arguments) { c.detachBuffer(c.processBuffer(), need(a[0]), ints{need(a[1]), 8}) },
	58: func(c *Call, a *arguments) { c.flushBuffer(c.processBuffer()) },
	59: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[0])
		c.flushBuffer(c.processBuffer())
	},
	60: func(c *Call, a *arguments) { c.attachBuffer(c.comm(handle(a[0])), address(a[1]), int(a[2])) },
	61: func(c *Call, a *arguments) { c.attachBuffer(c.comm(handle(a[0])), address(a[1]), int(a[2])) },
	62: func(c *Call, a *arguments) { c.detachBuffer(c.comm(handle(a[0])), need(a[1]), ints{need(a[2]), 4}) },
	63: func(c *Call, a *arguments) { c.detachBuffer(c.comm(handle(a[0])), need(a[1]), ints{need(a[2]), 8}) },
	64: func(c *Call, a *arguments) { c.flushBuffer(c.comm(handle(a[0]))) },
	65: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[1])
		c.flushBuffer(c.comm(handle(a[0])))
	},
	66: func(c *Call, a *arguments) { c.attachBuffer(c.session(handle(a[0])), address(a[1]), int(a[2])) },
	67: func(c *Call, a *arguments) { c.attachBuffer(c.session(handle(a[0])), address(a[1]), int(a[2])) },
	68: func(c *Call, a *arguments) { c.detachBuffer(c.session(handle(a[0])), need(a[1]), ints{need(a[2]), 4}) },
	69: func(c *Call, a *arguments) { c.detachBuffer(c.session(handle(a[0])), need(a[1]), ints{need(a[2]), 8}) },
	70: func(c *Call, a *arguments) { c.flushBuffer(c.session(handle(a[0]))) },
	71: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[1])
		c.flushBuffer(c.session(handle(a[0])))
	},
	72: func(c *Call, a *arguments) { c.status = address(a[1]); c.wait(need(a[0])) },
	73: func(c *Call, a *arguments) { c.status = address(a[2]); c.test(need(a[0]), ints{need(a[1]), 4}) },
	74: func(c *Call, a *arguments) { c.status = address(a[2]); c.getStatus(handle(a[0]), ints{need(a[1]), 4}) },
	75: func(c *Call, a *arguments) { c.status = address(a[2]); c.waitall(int(a[0]), address(a[1])) },
	76: func(c *Call, a *arguments) {
		c.status = address(a[3])
		c.testall(taking, int(a[0]), address(a[1]), ints{need(a[2]), 4})
	},
	77: func(c *Call, a *arguments) {
		c.status = address(a[3])
		c.testall(looking, int(a[0]), address(a[1]), ints{need(a[2]), 4})
	},
	78: func(c *Call, a *arguments) {
		c.status = address(a[3])
		c.waitany(int(a[0]), address(a[1]), ints{need(a[2]), 4})
	},
	79: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.testany(taking, int(a[0]), address(a[1]), ints{need(a[2]), 4}, ints{need(a[3]), 4})
	},
	80: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.testany(looking, int(a[0]), address(a[1]), ints{need(a[2]), 4}, ints{need(a[3]), 4})
	},
	81: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.some(waiting, int(a[0]), address(a[1]), ints{need(a[2]), 4}, ints{address(a[3]), 4})
	},
	82: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.some(taking, int(a[0]), address(a[1]), ints{need(a[2]), 4}, ints{address(a[3]), 4})
	},
	83: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.some(looking, int(a[0]), address(a[1]), ints{need(a[2]), 4}, ints{address(a[3]), 4})
	},
	84: func(c *Call, a *arguments) { c.cancel(need(a[0])) },
	85: func(c *Call, a *arguments) { c.freeRequest(need(a[0])) },
	86: func(c *Call, a *arguments) { c.startall(1, need(a[0])) },
	87: func(c *Call, a *arguments) { c.startall(int(a[0]), address(a[1])) },
	88: func(c *Call, a *arguments) {
		c.startGeneralized(address(a[0]), address(a[1]), address(a[2]), address(a[3]), need(a[4]))
	},
	89: func(c *Call, a *arguments) { c.completeGeneralized(handle(a[0])) },
	90: func(c *Call, a *arguments) {
		c.getCount(need(a[0]).status(), c.datatype(handle(a[1])), ints{need(a[2]), 4})
	},
	91: func(c *Call, a *arguments) {
		c.getCount(need(a[0]).status(), c.datatype(handle(a[1])), ints{need(a[2]), 8})
	},
	92: func(c *Call, a *arguments) {
		c.getElements(need(a[0]).status(), c.datatype(handle(a[1])), ints{need(a[2]), 4})
	},
	93: func(c *Call, a *arguments) {
		c.getElements(need(a[0]).status(), c.datatype(handle(a[1])), ints{need(a[2]), 8})
	},
	94: func(c *Call, a *arguments) {
		c.getElements(need(a[0]).status(), c.datatype(handle(a[1])), ints{need(a[2]), 8})
	},
	95:  func(c *Call, a *arguments) { c.setElements(need(a[0]).status(), c.datatype(handle(a[1])), int(a[2])) },
	96:  func(c *Call, a *arguments) { c.setElements(need(a[0]).status(), c.datatype(handle(a[1])), int(a[2])) },
	97:  func(c *Call, a *arguments) { c.setElements(need(a[0]).status(), c.datatype(handle(a[1])), int(a[2])) },
	98:  func(c *Call, a *arguments) { c.getField(statusCancelled, need(a[0]).status(), ints{need(a[1]), 4}) },
	99:  func(c *Call, a *arguments) { c.getField(mpiFSource, need(a[0]).status(), ints{need(a[1]), 4}) },
	100: func(c *Call, a *arguments) { c.getField(mpiFTag, need(a[0]).status(), ints{need(a[1]), 4}) },
	101: func(c *Call, a *arguments) { c.getField(mpiFError, need(a[0]).status(), ints{need(a[1]), 4}) },
	102: func(c *Call, a *arguments) { c.setField(statusCancelled, need(a[0]).status(), int(a[1])) },
	103: func(c *Call, a *arguments) { c.setField(mpiFSource, need(a[0]).status(), int(a[1])) },
	104: func(c *Call, a *arguments) { c.setField(mpiFTag, need(a[0]).status(), int(a[1])) },
	105: func(c *Call, a *arguments) { c.setField(mpiFError, need(a[0]).status(), int(a[1])) },
	106: func(c *Call, a *arguments) { c.contiguous(int(a[0]), c.datatype(handle(a[1])), need(a[2])) },
	107: func(c *Call, a *arguments) { c.contiguous(int(a[0]), c.datatype(handle(a[1])), need(a[2])) },
	108: func(c *Call, a *arguments) {
		c.vector(int(a[0]), int(a[1]), int(a[2]), c.datatype(handle(a[3])), need(a[4]))
	},
	109: func(c *Call, a *arguments) {
		c.vector(int(a[0]), int(a[1]), int(a[2]), c.datatype(handle(a[3])), need(a[4]))
	},
	110: func(c *Call, a *arguments) {
		c.hvector(int(a[0]), int(a[1]), int(a[2]), c.datatype(handle(a[3])), need(a[4]))
	},
	111: func(c *Call, a *arguments) {
		c.hvector(int(a[0]), int(a[1]), int(a[2]), c.datatype(handle(a[3])), need(a[4]))
	},
	112: func(c *Call, a *arguments) {
		c.indexed(int(a[0]), ints{address(a[1]), 4}, ints{address(a[2]), 4}, c.datatype(handle(a[3])), need(a[4]))
	},
	113: func(c *Call, a *arguments) {
		c.indexed(int(a[0]), ints{address(a[1]), 8}, ints{address(a[2]), 8}, c.datatype(handle(a[3])), need(a[4]))
	},
	114: func(c *Call, a *arguments) {
		c.hindexed(int(a[0]), ints{address(a[1]), 4}, ints{address(a[2]), 8}, c.datatype(handle(a[3])), need(a[4]))
	},
	115: func(c *Call, a *arguments) {
		c.hindexed(int(a[0]), ints{address(a[1]), 8}, ints{address(a[2]), 8}, c.datatype(handle(a[3])), need(a[4]))
	},
	116: func(c *Call, a *arguments) {
		c.indexedBlock(int(a[0]), int(a[1]), ints{address(a[2]), 4}, c.datatype(handle(a[3])), need(a[4]))
	},
	117: func(c *Call, a *arguments) {
		c.indexedBlock(int(a[0]), int(a[1]), ints{address(a[2]), 8}, c.datatype(handle(a[3])), need(a[4]))
	},
	118: func(c *Call, a *arguments) {
		c.hindexedBlock(int(a[0]), int(a[1]), ints{address(a[2]), 8}, c.datatype(handle(a[3])), need(a[4]))
	},
	119: func(c *Call, a *arguments) {
		c.hindexedBlock(int(a[0]), int(a[1]), ints{address(a[2]), 8}, c.datatype(handle(a[3])), need(a[4]))
	},
	120: func(c *Call, a *arguments) {
		c.structure(int(a[0]), ints{address(a[1]), 4}, ints{address(a[2]), 8}, address(a[3]), need(a[4]))
	},
	121: func(c *Call, a *arguments) {
		c.structure(int(a[0]), ints{address(a[1]), 8}, ints{address(a[2]), 8}, address(a[3]), need(a[4]))
	},
	122: func(c *Call, a *arguments) {
		c.subarray(int(a[0]), ints{address(a[1]), 4}, ints{address(a[2]), 4}, ints{address(a[3]), 4}, int(a[4]), c.datatype(handle(a[5])), need(a[6]))
	},
	123: func(c *Call, a *arguments) {
		c.subarray(int(a[0]), ints{address(a[1]), 8}, ints{address(a[2]), 8}, ints{address(a[3]), 8}, int(a[4]), c.datatype(handle(a[5])), need(a[6]))
	},
	124: func(c *Call, a *arguments) {
		c.darray(int(a[0]), int(a[1]), int(a[2]), ints{address(a[3]), 4}, ints{address(a[4]), 4}, ints{address(a[5]), 4}, ints{address(a[6]), 4}, int(a[7]), c.datatype(handle(a[8])), need(a[9]))
	},
	125: func(c *Call, a *arguments) {
		c.darray(int(a[0]), int(a[1]), int(a[2]), ints{address(a[3]), 8}, ints{address(a[4]), 4}, ints{address(a[5]), 4}, ints{address(a[6]), 4}, int(a[7]), c.datatype(handle(a[8])), need(a[9]))
	},
	126: func(c *Call, a *arguments) { c.resized(c.datatype(handle(a[0])), int(a[1]), int(a[2]), need(a[3])) },
	127: func(c *Call, a *arguments) { c.resized(c.datatype(handle(a[0])), int(a[1]), int(a[2]), need(a[3])) },
	128: func(c *Call, a *arguments) { c.dupType(c.datatype(handle(a[0])), need(a[1])) },
	129: func(c *Call, a *arguments) { c.fortranFloat(mpiCombinerF90Real, int(a[0]), int(a[1]), need(a[2])) },
	130: func(c *Call, a *arguments) { c.fortranFloat(mpiCombinerF90Complex, int(a[0]), int(a[1]), need(a[2])) },
	131: func(c *Call, a *arguments) { c.fortranInteger(int(a[0]), need(a[1])) },
	132: func(c *Call, a *arguments) { c.matchSize(int(a[0]), int(a[1]), need(a[2])) },
	133: func(c *Call, a *arguments) {
		c.valueIndex(c.datatype(handle(a[0])), c.datatype(handle(a[1])), need(a[2]))
	},
	134: func(c *Call, a *arguments) { c.commit(need(a[0])) },
	135: func(c *Call, a *arguments) { c.freeType(need(a[0])) },
	136: func(c *Call, a *arguments) { c.typeSize(c.datatype(handle(a[0])), ints{need(a[1]), 4}) },
	137: func(c *Call, a *arguments) { c.typeSize(c.datatype(handle(a[0])), ints{need(a[1]), 8}) },
	138: func(c *Call, a *arguments) { c.typeSize(c.datatype(handle(a[0])), ints{need(a[1]), 8}) },
	139: func(c *Call, a *arguments) {
		c.extent(c.datatype(handle(a[0])), ints{need(a[1]), 8}, ints{need(a[2]), 8})
	},
	140: func(c *Call, a *arguments) {
		c.extent(c.datatype(handle(a[0])), ints{need(a[1]), 8}, ints{need(a[2]), 8})
	},
	141: func(c *Call, a *arguments) {
		c.extent(c.datatype(handle(a[0])), ints{need(a[1]), 8}, ints{need(a[2]), 8})
	},
	142: func(c *Call, a *arguments) {
		c.trueExtent(c.datatype(handle(a[0])), ints{need(a[1]), 8}, ints{need(a[2]), 8})
	},
	143: func(c *Call, a *arguments) {
		c.trueExtent(c.datatype(handle(a[0])), ints{need(a[1]), 8}, ints{need(a[2]), 8})
	},
	144: func(c *Call, a *arguments) {
		c.trueExtent(c.datatype(handle(a[0])), ints{need(a[1]), 8}, ints{need(a[2]), 8})
	},
	145: func(c *Call, a *arguments) {
		c.envelope(c.datatype(handle(a[0])), ints{need(a[1]), 4}, ints{need(a[2]), 4}, ints{need(a[3]), 4}, ints{need(a[4]), 4})
	},
	146: func(c *Call, a *arguments) {
		c.largeEnvelope(c.datatype(handle(a[0])), ints{need(a[1]), 8}, ints{need(a[2]), 8}, ints{need(a[3]), 8}, ints{need(a[4]), 8}, ints{need(a[5]), 4})
	},
	147: func(c *Call, a *arguments) {
		c.contents(c.datatype(handle(a[0])), int(a[1]), int(a[2]), int(a[3]), ints{address(a[4]), 4}, ints{address(a[5]), 8}, address(a[6]))
	},
	148: func(c *Call, a *arguments) {
		c.largeContents(c.datatype(handle(a[0])), int(a[1]), int(a[2]), int(a[3]), int(a[4]), ints{address(a[5]), 4}, ints{address(a[6]), 8}, ints{address(a[7]), 8}, address(a[8]))
	},
	149: func(c *Call, a *arguments) { c.getName(typeKind, handle(a[0]), need(a[1]), ints{need(a[2]), 4}) },
	150: func(c *Call, a *arguments) { c.setName(c.datatype(handle(a[0])), need(a[1]).text()) },
	151: func(c *Call, a *arguments) {
		c.pack(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, address(a[3]), int(a[4]), ints{need(a[5]), 4}, c.comm(handle(a[6])))
	},
	152: func(c *Call, a *arguments) {
		c.pack(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, address(a[3]), int(a[4]), ints{need(a[5]), 8}, c.comm(handle(a[6])))
	},
	153: func(c *Call, a *arguments) {
		c.unpack(address(a[0]), int(a[1]), ints{need(a[2]), 4}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	154: func(c *Call, a *arguments) {
		c.unpack(address(a[0]), int(a[1]), ints{need(a[2]), 8}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	155: func(c *Call, a *arguments) {
		c.packSize(int(a[0]), c.datatype(handle(a[1])), c.comm(handle(a[2])), ints{need(a[3]), 4})
	},
	156: func(c *Call, a *arguments) {
		c.packSize(int(a[0]), c.datatype(handle(a[1])), c.comm(handle(a[2])), ints{need(a[3]), 8})
	},
	157: func(c *Call, a *arguments) {
		c.packExternal(need(a[0]).text(), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, address(a[4]), int(a[5]), ints{need(a[6]), 8})
	},
	158: func(c *Call, a *arguments) {
		c.packExternal(need(a[0]).text(), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, address(a[4]), int(a[5]), ints{need(a[6]), 8})
	},
	159: func(c *Call, a *arguments) {
		c.unpackExternal(need(a[0]).text(), address(a[1]), int(a[2]), ints{need(a[3]), 8}, data{at: address(a[4]), count: int(a[5]), of: handle(a[6])})
	},
	160: func(c *Call, a *arguments) {
		c.unpackExternal(need(a[0]).text(), address(a[1]), int(a[2]), ints{need(a[3]), 8}, data{at: address(a[4]), count: int(a[5]), of: handle(a[6])})
	},
	161: func(c *Call, a *arguments) {
		c.packExternalSize(need(a[0]).text(), int(a[1]), c.datatype(handle(a[2])), ints{need(a[3]), 8})
	},
	162: func(c *Call, a *arguments) {
		c.packExternalSize(need(a[0]).text(), int(a[1]), c.datatype(handle(a[2])), ints{need(a[3]), 8})
	},
	163: func(c *Call, a *arguments) { c.getAddress(address(a[0]), ints{need(a[1]), 8}) },
	166: func(c *Call, a *arguments) { c.barrier(c.comm(handle(a[0]))) },
	167: func(c *Call, a *arguments) { c.form, c.made = nonblocking, need(a[1]); c.barrier(c.comm(handle(a[0]))) },
	168: func(c *Call, a *arguments) {
		c.hints(handle(a[1]))
		c.form, c.made = persistent, need(a[2])
		c.barrier(c.comm(handle(a[0])))
	},
	169: func(c *Call, a *arguments) {
		c.bcast(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), c.comm(handle(a[4])))
	},
	170: func(c *Call, a *arguments) {
		c.bcast(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), c.comm(handle(a[4])))
	},
	171: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[5])
		c.bcast(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), c.comm(handle(a[4])))
	},
	172: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[5])
		c.bcast(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), c.comm(handle(a[4])))
	},
	173: func(c *Call, a *arguments) {
		c.hints(handle(a[5]))
		c.form, c.made = persistent, need(a[6])
		c.bcast(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), c.comm(handle(a[4])))
	},
	174: func(c *Call, a *arguments) {
		c.hints(handle(a[5]))
		c.form, c.made = persistent, need(a[6])
		c.bcast(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, int(a[3]), c.comm(handle(a[4])))
	},
	175: func(c *Call, a *arguments) {
		c.fan(coll.Gather, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, int(a[6]), c.comm(handle(a[7])))
	},
	176: func(c *Call, a *arguments) {
		c.fan(coll.Gather, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, int(a[6]), c.comm(handle(a[7])))
	},
	177: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[8])
		c.fan(coll.Gather, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, int(a[6]), c.comm(handle(a[7])))
	},
	178: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[8])
		c.fan(coll.Gather, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, int(a[6]), c.comm(handle(a[7])))
	},
	179: func(c *Call, a *arguments) {
		c.hints(handle(a[8]))
		c.form, c.made = persistent, need(a[9])
		c.fan(coll.Gather, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, int(a[6]), c.comm(handle(a[7])))
	},
	180: func(c *Call, a *arguments) {
		c.hints(handle(a[8]))
		c.form, c.made = persistent, need(a[9])
		c.fan(coll.Gather, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, int(a[6]), c.comm(handle(a[7])))
	},
	181: func(c *Call, a *arguments) {
		c.fan(coll.Gatherv, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), many: &blocks{counts: ints{address(a[4]), 4}, displs: ints{address(a[5]), 4}}, of: handle(a[6])}, int(a[7]), c.comm(handle(a[8])))
	},
	182: func(c *Call, a *arguments) {
		c.fan(coll.Gatherv, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), many: &blocks{counts: ints{address(a[4]), 8}, displs: ints{address(a[5]), 8}}, of: handle(a[6])}, int(a[7]), c.comm(handle(a[8])))
	},
	183: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[9])
		c.fan(coll.Gatherv, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), many: &blocks{counts: ints{address(a[4]), 4}, displs: ints{address(a[5]), 4}}, of: handle(a[6])}, int(a[7]), c.comm(handle(a[8])))
	},
	184: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[9])
		c.fan(coll.Gatherv, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), many: &blocks{counts: ints{address(a[4]), 8}, displs: ints{address(a[5]), 8}}, of: handle(a[6])}, int(a[7]), c.comm(handle(a[8])))
	},
	185: func(c *Call, a *arguments) {
		c.hints(handle(a[9]))
		c.form, c.made = persistent, need(a[10])
		c.fan(coll.Gatherv, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), many: &blocks{counts: ints{address(a[4]), 4}, displs: ints{address(a[5]), 4}}, of: handle(a[6])}, int(a[7]), c.comm(handle(a[8])))
	},
	186: func(c *Call, a *arguments) {
		c.hints(handle(a[9]))
		c.form, c.made = persistent, need(a[10])
		c.fan(coll.Gatherv, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), many: &blocks{counts: ints{address(a[4]), 8}, displs: ints{address(a[5]), 8}}, of: handle(a[6])}, int(a[7]), c.comm(handle(a[8])))
	},
	187: func(c *Call, a *arguments) {
		c.fan(coll.Scatter, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, int(a[6]), c.comm(handle(a[7])))
	},
	188: func(c *Call, a *arguments) {
		c.fan(coll.Scatter, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, int(a[6]), c.comm(handle(a[7])))
	},
	189: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[8])
		c.fan(coll.Scatter, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, int(a[6]), c.comm(handle(a[7])))
	},
	190: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[8])
		c.fan(coll.Scatter, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, int(a[6]), c.comm(handle(a[7])))
	},
	191: func(c *Call, a *arguments) {
		c.hints(handle(a[8]))
		c.form, c.made = persistent, need(a[9])
		c.fan(coll.Scatter, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, int(a[6]), c.comm(handle(a[7])))
	},
	192: func(c *Call, a *arguments) {
		c.hints(handle(a[8]))
		c.form, c.made = persistent, need(a[9])
		c.fan(coll.Scatter, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, int(a[6]), c.comm(handle(a[7])))
	},
	193: func(c *Call, a *arguments) {
		c.fan(coll.Scatterv, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 4}, displs: ints{address(a[2]), 4}}, of: handle(a[3])}, data{at: address(a[4]), count: int(a[5]), of: handle(a[6])}, int(a[7]), c.comm(handle(a[8])))
	},
	194: func(c *Call, a *arguments) {
		c.fan(coll.Scatterv, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 8}, displs: ints{address(a[2]), 8}}, of: handle(a[3])}, data{at: address(a[4]), count: int(a[5]), of: handle(a[6])}, int(a[7]), c.comm(handle(a[8])))
	},
	195: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[9])
		c.fan(coll.Scatterv, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 4}, displs: ints{address(a[2]), 4}}, of: handle(a[3])}, data{at: address(a[4]), count: int(a[5]), of: handle(a[6])}, int(a[7]), c.comm(handle(a[8])))
	},
	196: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[9])
		c.fan(coll.Scatterv, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 8}, displs: ints{address(a[2]), 8}}, of: handle(a[3])}, data{at: address(a[4]), count: int(a[5]), of: handle(a[6])}, int(a[7]), c.comm(handle(a[8])))
	},
	197: func(c *Call, a *arguments) {
		c.hints(handle(a[9]))
		c.form, c.made = persistent, need(a[10])
		c.fan(coll.Scatterv, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 4}, displs: ints{address(a[2]), 4}}, of: handle(a[3])}, data{at: address(a[4]), count: int(a[5]), of: handle(a[6])}, int(a[7]), c.comm(handle(a[8])))
	},
	198: func(c *Call, a *arguments) {
		c.hints(handle(a[9]))
		c.form, c.made = persistent, need(a[10])
		c.fan(coll.Scatterv, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 8}, displs: ints{address(a[2]), 8}}, of: handle(a[3])}, data{at: address(a[4]), count: int(a[5]), of: handle(a[6])}, int(a[7]), c.comm(handle(a[8])))
	},
	199: func(c *Call, a *arguments) {
		c.exchange(coll.Allgather, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	200: func(c *Call, a *arguments) {
		c.exchange(coll.Allgather, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	201: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[7])
		c.exchange(coll.Allgather, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	202: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[7])
		c.exchange(coll.Allgather, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	203: func(c *Call, a *arguments) {
		c.hints(handle(a[7]))
		c.form, c.made = persistent, need(a[8])
		c.exchange(coll.Allgather, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	204: func(c *Call, a *arguments) {
		c.hints(handle(a[7]))
		c.form, c.made = persistent, need(a[8])
		c.exchange(coll.Allgather, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	205: func(c *Call, a *arguments) {
		c.exchange(coll.Allgatherv, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), many: &blocks{counts: ints{address(a[4]), 4}, displs: ints{address(a[5]), 4}}, of: handle(a[6])}, c.comm(handle(a[7])))
	},
	206: func(c *Call, a *arguments) {
		c.exchange(coll.Allgatherv, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), many: &blocks{counts: ints{address(a[4]), 8}, displs: ints{address(a[5]), 8}}, of: handle(a[6])}, c.comm(handle(a[7])))
	},
	207: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[8])
		c.exchange(coll.Allgatherv, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), many: &blocks{counts: ints{address(a[4]), 4}, displs: ints{address(a[5]), 4}}, of: handle(a[6])}, c.comm(handle(a[7])))
	},
	208: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[8])
		c.exchange(coll.Allgatherv, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), many: &blocks{counts: ints{address(a[4]), 8}, displs: ints{address(a[5]), 8}}, of: handle(a[6])}, c.comm(handle(a[7])))
	},
	209: func(c *Call, a *arguments) {
		c.hints(handle(a[8]))
		c.form, c.made = persistent, need(a[9])
		c.exchange(coll.Allgatherv, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), many: &blocks{counts: ints{address(a[4]), 4}, displs: ints{address(a[5]), 4}}, of: handle(a[6])}, c.comm(handle(a[7])))
	},
	210: func(c *Call, a *arguments) {
		c.hints(handle(a[8]))
		c.form, c.made = persistent, need(a[9])
		c.exchange(coll.Allgatherv, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), many: &blocks{counts: ints{address(a[4]), 8}, displs: ints{address(a[5]), 8}}, of: handle(a[6])}, c.comm(handle(a[7])))
	},
	211: func(c *Call, a *arguments) {
		c.exchange(coll.Alltoall, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	212: func(c *Call, a *arguments) {
		c.exchange(coll.Alltoall, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	213: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[7])
		c.exchange(coll.Alltoall, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	214: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[7])
		c.exchange(coll.Alltoall, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	215: func(c *Call, a *arguments) {
		c.hints(handle(a[7]))
		c.form, c.made = persistent, need(a[8])
		c.exchange(coll.Alltoall, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	216: func(c *Call, a *arguments) {
		c.hints(handle(a[7]))
		c.form, c.made = persistent, need(a[8])
		c.exchange(coll.Alltoall, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	217: func(c *Call, a *arguments) {
		c.exchange(coll.Alltoallv, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 4}, displs: ints{address(a[2]), 4}}, of: handle(a[3])}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 4}, displs: ints{address(a[6]), 4}}, of: handle(a[7])}, c.comm(handle(a[8])))
	},
	218: func(c *Call, a *arguments) {
		c.exchange(coll.Alltoallv, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 8}, displs: ints{address(a[2]), 8}}, of: handle(a[3])}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 8}, displs: ints{address(a[6]), 8}}, of: handle(a[7])}, c.comm(handle(a[8])))
	},
	219: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[9])
		c.exchange(coll.Alltoallv, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 4}, displs: ints{address(a[2]), 4}}, of: handle(a[3])}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 4}, displs: ints{address(a[6]), 4}}, of: handle(a[7])}, c.comm(handle(a[8])))
	},
	220: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[9])
		c.exchange(coll.Alltoallv, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 8}, displs: ints{address(a[2]), 8}}, of: handle(a[3])}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 8}, displs: ints{address(a[6]), 8}}, of: handle(a[7])}, c.comm(handle(a[8])))
	},
	221: func(c *Call, a *arguments) {
		c.hints(handle(a[9]))
		c.form, c.made = persistent, need(a[10])
		c.exchange(coll.Alltoallv, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 4}, displs: ints{address(a[2]), 4}}, of: handle(a[3])}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 4}, displs: ints{address(a[6]), 4}}, of: handle(a[7])}, c.comm(handle(a[8])))
	},
	222: func(c *Call, a *arguments) {
		c.hints(handle(a[9]))
		c.form, c.made = persistent, need(a[10])
		c.exchange(coll.Alltoallv, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 8}, displs: ints{address(a[2]), 8}}, of: handle(a[3])}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 8}, displs: ints{address(a[6]), 8}}, of: handle(a[7])}, c.comm(handle(a[8])))
	},
	223: func(c *Call, a *arguments) {
		c.exchange(coll.Alltoallw, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 4}, displs: ints{address(a[2]), 4}, types: address(a[3])}}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 4}, displs: ints{address(a[6]), 4}, types: address(a[7])}}, c.comm(handle(a[8])))
	},
	224: func(c *Call, a *arguments) {
		c.exchange(coll.Alltoallw, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 8}, displs: ints{address(a[2]), 8}, types: address(a[3])}}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 8}, displs: ints{address(a[6]), 8}, types: address(a[7])}}, c.comm(handle(a[8])))
	},
	225: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[9])
		c.exchange(coll.Alltoallw, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 4}, displs: ints{address(a[2]), 4}, types: address(a[3])}}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 4}, displs: ints{address(a[6]), 4}, types: address(a[7])}}, c.comm(handle(a[8])))
	},
	226: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[9])
		c.exchange(coll.Alltoallw, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 8}, displs: ints{address(a[2]), 8}, types: address(a[3])}}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 8}, displs: ints{address(a[6]), 8}, types: address(a[7])}}, c.comm(handle(a[8])))
	},
	227: func(c *Call, a *arguments) {
		c.hints(handle(a[9]))
		c.form, c.made = persistent, need(a[10])
		c.exchange(coll.Alltoallw, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 4}, displs: ints{address(a[2]), 4}, types: address(a[3])}}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 4}, displs: ints{address(a[6]), 4}, types: address(a[7])}}, c.comm(handle(a[8])))
	},
	228: func(c *Call, a *arguments) {
		c.hints(handle(a[9]))
		c.form, c.made = persistent, need(a[10])
		c.exchange(coll.Alltoallw, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 8}, displs: ints{address(a[2]), 8}, types: address(a[3])}}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 8}, displs: ints{address(a[6]), 8}, types: address(a[7])}}, c.comm(handle(a[8])))
	},
	229: func(c *Call, a *arguments) {
		c.exchange(coll.NeighborAllgather, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	230: func(c *Call, a *arguments) {
		c.exchange(coll.NeighborAllgather, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	231: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[7])
		c.exchange(coll.NeighborAllgather, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	232: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[7])
		c.exchange(coll.NeighborAllgather, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	233: func(c *Call, a *arguments) {
		c.hints(handle(a[7]))
		c.form, c.made = persistent, need(a[8])
		c.exchange(coll.NeighborAllgather, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	234: func(c *Call, a *arguments) {
		c.hints(handle(a[7]))
		c.form, c.made = persistent, need(a[8])
		c.exchange(coll.NeighborAllgather, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	235: func(c *Call, a *arguments) {
		c.exchange(coll.NeighborAllgatherv, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), many: &blocks{counts: ints{address(a[4]), 4}, displs: ints{address(a[5]), 4}}, of: handle(a[6])}, c.comm(handle(a[7])))
	},
	236: func(c *Call, a *arguments) {
		c.exchange(coll.NeighborAllgatherv, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), many: &blocks{counts: ints{address(a[4]), 8}, displs: ints{address(a[5]), 8}}, of: handle(a[6])}, c.comm(handle(a[7])))
	},
	237: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[8])
		c.exchange(coll.NeighborAllgatherv, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), many: &blocks{counts: ints{address(a[4]), 4}, displs: ints{address(a[5]), 4}}, of: handle(a[6])}, c.comm(handle(a[7])))
	},
	238: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[8])
		c.exchange(coll.NeighborAllgatherv, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), many: &blocks{counts: ints{address(a[4]), 8}, displs: ints{address(a[5]), 8}}, of: handle(a[6])}, c.comm(handle(a[7])))
	},
	239: func(c *Call, a *arguments) {
		c.hints(handle(a[8]))
		c.form, c.made = persistent, need(a[9])
		c.exchange(coll.NeighborAllgatherv, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), many: &blocks{counts: ints{address(a[4]), 4}, displs: ints{address(a[5]), 4}}, of: handle(a[6])}, c.comm(handle(a[7])))
	},
	240: func(c *Call, a *arguments) {
		c.hints(handle(a[8]))
		c.form, c.made = persistent, need(a[9])
		c.exchange(coll.NeighborAllgatherv, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), many: &blocks{counts: ints{address(a[4]), 8}, displs: ints{address(a[5]), 8}}, of: handle(a[6])}, c.comm(handle(a[7])))
	},
	241: func(c *Call, a *arguments) {
		c.exchange(coll.NeighborAlltoall, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	242: func(c *Call, a *arguments) {
		c.exchange(coll.NeighborAlltoall, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	243: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[7])
		c.exchange(coll.NeighborAlltoall, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	244: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[7])
		c.exchange(coll.NeighborAlltoall, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	245: func(c *Call, a *arguments) {
		c.hints(handle(a[7]))
		c.form, c.made = persistent, need(a[8])
		c.exchange(coll.NeighborAlltoall, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	246: func(c *Call, a *arguments) {
		c.hints(handle(a[7]))
		c.form, c.made = persistent, need(a[8])
		c.exchange(coll.NeighborAlltoall, data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, c.comm(handle(a[6])))
	},
	247: func(c *Call, a *arguments) {
		c.exchange(coll.NeighborAlltoallv, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 4}, displs: ints{address(a[2]), 4}}, of: handle(a[3])}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 4}, displs: ints{address(a[6]), 4}}, of: handle(a[7])}, c.comm(handle(a[8])))
	},
	248: func(c *Call, a *arguments) {
		c.exchange(coll.NeighborAlltoallv, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 8}, displs: ints{address(a[2]), 8}}, of: handle(a[3])}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 8}, displs: ints{address(a[6]), 8}}, of: handle(a[7])}, c.comm(handle(a[8])))
	},
	249: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[9])
		c.exchange(coll.NeighborAlltoallv, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 4}, displs: ints{address(a[2]), 4}}, of: handle(a[3])}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 4}, displs: ints{address(a[6]), 4}}, of: handle(a[7])}, c.comm(handle(a[8])))
	},
	250: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[9])
		c.exchange(coll.NeighborAlltoallv, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 8}, displs: ints{address(a[2]), 8}}, of: handle(a[3])}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 8}, displs: ints{address(a[6]), 8}}, of: handle(a[7])}, c.comm(handle(a[8])))
	},
	251: func(c *Call, a *arguments) {
		c.hints(handle(a[9]))
		c.form, c.made = persistent, need(a[10])
		c.exchange(coll.NeighborAlltoallv, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 4}, displs: ints{address(a[2]), 4}}, of: handle(a[3])}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 4}, displs: ints{address(a[6]), 4}}, of: handle(a[7])}, c.comm(handle(a[8])))
	},
	252: func(c *Call, a *arguments) {
		c.hints(handle(a[9]))
		c.form, c.made = persistent, need(a[10])
		c.exchange(coll.NeighborAlltoallv, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 8}, displs: ints{address(a[2]), 8}}, of: handle(a[3])}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 8}, displs: ints{address(a[6]), 8}}, of: handle(a[7])}, c.comm(handle(a[8])))
	},
	253: func(c *Call, a *arguments) {
		c.exchange(coll.NeighborAlltoallw, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 4}, displs: ints{address(a[2]), 8}, types: address(a[3])}}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 4}, displs: ints{address(a[6]), 8}, types: address(a[7])}}, c.comm(handle(a[8])))
	},
	254: func(c *Call, a *arguments) {
		c.exchange(coll.NeighborAlltoallw, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 8}, displs: ints{address(a[2]), 8}, types: address(a[3])}}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 8}, displs: ints{address(a[6]), 8}, types: address(a[7])}}, c.comm(handle(a[8])))
	},
	255: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[9])
		c.exchange(coll.NeighborAlltoallw, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 4}, displs: ints{address(a[2]), 8}, types: address(a[3])}}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 4}, displs: ints{address(a[6]), 8}, types: address(a[7])}}, c.comm(handle(a[8])))
	},
	256: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[9])
		c.exchange(coll.NeighborAlltoallw, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 8}, displs: ints{address(a[2]), 8}, types: address(a[3])}}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 8}, displs: ints{address(a[6]), 8}, types: address(a[7])}}, c.comm(handle(a[8])))
	},
	257: func(c *Call, a *arguments) {
		c.hints(handle(a[9]))
		c.form, c.made = persistent, need(a[10])
		c.exchange(coll.NeighborAlltoallw, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 4}, displs: ints{address(a[2]), 8}, types: address(a[3])}}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 4}, displs: ints{address(a[6]), 8}, types: address(a[7])}}, c.comm(handle(a[8])))
	},
	258: func(c *Call, a *arguments) {
		c.hints(handle(a[9]))
		c.form, c.made = persistent, need(a[10])
		c.exchange(coll.NeighborAlltoallw, data{at: address(a[0]), many: &blocks{counts: ints{address(a[1]), 8}, displs: ints{address(a[2]), 8}, types: address(a[3])}}, data{at: address(a[4]), many: &blocks{counts: ints{address(a[5]), 8}, displs: ints{address(a[6]), 8}, types: address(a[7])}}, c.comm(handle(a[8])))
	},
	259: func(c *Call, a *arguments) {
		c.reduce(address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, handle(a[4]), int(a[5]), c.comm(handle(a[6])))
	},
	260: func(c *Call, a *arguments) {
		c.reduce(address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, handle(a[4]), int(a[5]), c.comm(handle(a[6])))
	},
	261: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[7])
		c.reduce(address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, handle(a[4]), int(a[5]), c.comm(handle(a[6])))
	},
	262: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[7])
		c.reduce(address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, handle(a[4]), int(a[5]), c.comm(handle(a[6])))
	},
	263: func(c *Call, a *arguments) {
		c.hints(handle(a[7]))
		c.form, c.made = persistent, need(a[8])
		c.reduce(address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, handle(a[4]), int(a[5]), c.comm(handle(a[6])))
	},
	264: func(c *Call, a *arguments) {
		c.hints(handle(a[7]))
		c.form, c.made = persistent, need(a[8])
		c.reduce(address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, handle(a[4]), int(a[5]), c.comm(handle(a[6])))
	},
	265: func(c *Call, a *arguments) {
		c.reduction(coll.Allreduce, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	266: func(c *Call, a *arguments) {
		c.reduction(coll.Allreduce, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	267: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[6])
		c.reduction(coll.Allreduce, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	268: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[6])
		c.reduction(coll.Allreduce, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	269: func(c *Call, a *arguments) {
		c.hints(handle(a[6]))
		c.form, c.made = persistent, need(a[7])
		c.reduction(coll.Allreduce, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	270: func(c *Call, a *arguments) {
		c.hints(handle(a[6]))
		c.form, c.made = persistent, need(a[7])
		c.reduction(coll.Allreduce, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	271: func(c *Call, a *arguments) {
		c.reduction(coll.Scan, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	272: func(c *Call, a *arguments) {
		c.reduction(coll.Scan, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	273: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[6])
		c.reduction(coll.Scan, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	274: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[6])
		c.reduction(coll.Scan, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	275: func(c *Call, a *arguments) {
		c.hints(handle(a[6]))
		c.form, c.made = persistent, need(a[7])
		c.reduction(coll.Scan, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	276: func(c *Call, a *arguments) {
		c.hints(handle(a[6]))
		c.form, c.made = persistent, need(a[7])
		c.reduction(coll.Scan, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	277: func(c *Call, a *arguments) {
		c.reduction(coll.Exscan, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	278: func(c *Call, a *arguments) {
		c.reduction(coll.Exscan, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	279: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[6])
		c.reduction(coll.Exscan, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	280: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[6])
		c.reduction(coll.Exscan, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	281: func(c *Call, a *arguments) {
		c.hints(handle(a[6]))
		c.form, c.made = persistent, need(a[7])
		c.reduction(coll.Exscan, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	282: func(c *Call, a *arguments) {
		c.hints(handle(a[6]))
		c.form, c.made = persistent, need(a[7])
		c.reduction(coll.Exscan, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	283: func(c *Call, a *arguments) {
		c.reduction(coll.ReduceScatterBlock, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	284: func(c *Call, a *arguments) {
		c.reduction(coll.ReduceScatterBlock, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	285: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[6])
		c.reduction(coll.ReduceScatterBlock, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	286: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[6])
		c.reduction(coll.ReduceScatterBlock, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	287: func(c *Call, a *arguments) {
		c.hints(handle(a[6]))
		c.form, c.made = persistent, need(a[7])
		c.reduction(coll.ReduceScatterBlock, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	288: func(c *Call, a *arguments) {
		c.hints(handle(a[6]))
		c.form, c.made = persistent, need(a[7])
		c.reduction(coll.ReduceScatterBlock, address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	289: func(c *Call, a *arguments) {
		c.reduceScatter(address(a[0]), address(a[1]), ints{address(a[2]), 4}, c.datatype(handle(a[3])), c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	290: func(c *Call, a *arguments) {
		c.reduceScatter(address(a[0]), address(a[1]), ints{address(a[2]), 8}, c.datatype(handle(a[3])), c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	291: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[6])
		c.reduceScatter(address(a[0]), address(a[1]), ints{address(a[2]), 4}, c.datatype(handle(a[3])), c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	292: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[6])
		c.reduceScatter(address(a[0]), address(a[1]), ints{address(a[2]), 8}, c.datatype(handle(a[3])), c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	293: func(c *Call, a *arguments) {
		c.hints(handle(a[6]))
		c.form, c.made = persistent, need(a[7])
		c.reduceScatter(address(a[0]), address(a[1]), ints{address(a[2]), 4}, c.datatype(handle(a[3])), c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	294: func(c *Call, a *arguments) {
		c.hints(handle(a[6]))
		c.form, c.made = persistent, need(a[7])
		c.reduceScatter(address(a[0]), address(a[1]), ints{address(a[2]), 8}, c.datatype(handle(a[3])), c.op(handle(a[4])), c.comm(handle(a[5])))
	},
	295: func(c *Call, a *arguments) {
		c.reduceLocal(address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])))
	},
	296: func(c *Call, a *arguments) {
		c.reduceLocal(address(a[0]), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])}, c.op(handle(a[4])))
	},
	297: func(c *Call, a *arguments) { c.createOp(address(a[0]), int(a[1]), need(a[2])) },
	298: func(c *Call, a *arguments) { c.createOp(address(a[0]), int(a[1]), need(a[2])) },
	299: func(c *Call, a *arguments) { c.commutative(c.op(handle(a[0])), ints{need(a[1]), 4}) },
	300: func(c *Call, a *arguments) { c.freeOp(need(a[0])) },
	301: func(c *Call, a *arguments) { c.groupSize(c.group(handle(a[0])), ints{need(a[1]), 4}) },
	302: func(c *Call, a *arguments) { c.groupRank(c.group(handle(a[0])), ints{need(a[1]), 4}) },
	303: func(c *Call, a *arguments) {
		c.compareGroups(c.group(handle(a[0])), c.group(handle(a[1])), ints{need(a[2]), 4})
	},
	304: func(c *Call, a *arguments) {
		c.translateRanks(c.group(handle(a[0])), int(a[1]), ints{address(a[2]), 4}, c.group(handle(a[3])), ints{address(a[4]), 4})
	},
	305: func(c *Call, a *arguments) {
		c.combineGroups(comm.Group.Union, c.group(handle(a[0])), c.group(handle(a[1])), need(a[2]))
	},
	306: func(c *Call, a *arguments) {
		c.combineGroups(comm.Group.Intersection, c.group(handle(a[0])), c.group(handle(a[1])), need(a[2]))
	},
	307: func(c *Call, a *arguments) {
		c.combineGroups(comm.Group.Difference, c.group(handle(a[0])), c.group(handle(a[1])), need(a[2]))
	},
	308: func(c *Call, a *arguments) {
		c.pickRanks(comm.Group.Include, c.group(handle(a[0])), int(a[1]), ints{address(a[2]), 4}, need(a[3]))
	},
	309: func(c *Call, a *arguments) {
		c.pickRanks(comm.Group.Exclude, c.group(handle(a[0])), int(a[1]), ints{address(a[2]), 4}, need(a[3]))
	},
	310: func(c *Call, a *arguments) {
		c.pickRanges(comm.Group.Include, c.group(handle(a[0])), int(a[1]), ints{address(a[2]), 4}, need(a[3]))
	},
	311: func(c *Call, a *arguments) {
		c.pickRanges(comm.Group.Exclude, c.group(handle(a[0])), int(a[1]), ints{address(a[2]), 4}, need(a[3]))
	},
	312: func(c *Call, a *arguments) { c.groupFromPset(c.session(handle(a[0])), need(a[1]).text(), need(a[2])) },
	313: func(c *Call, a *arguments) { c.freeGroup(need(a[0])) },
	314: func(c *Call, a *arguments) { c.groupOf(c.comm(handle(a[0])), need(a[1])) },
	315: func(c *Call, a *arguments) { c.remoteGroup(c.comm(handle(a[0])), need(a[1])) },
	316: func(c *Call, a *arguments) { c.rank(c.comm(handle(a[0])), ints{need(a[1]), 4}) },
	317: func(c *Call, a *arguments) { c.size(c.comm(handle(a[0])), ints{need(a[1]), 4}) },
	318: func(c *Call, a *arguments) { c.remoteSize(c.comm(handle(a[0])), ints{need(a[1]), 4}) },
	319: func(c *Call, a *arguments) { c.testInter(c.comm(handle(a[0])), ints{need(a[1]), 4}) },
	320: func(c *Call, a *arguments) {
		c.compare(c.comm(handle(a[0])), c.comm(handle(a[1])), ints{need(a[2]), 4})
	},
	321: func(c *Call, a *arguments) { c.dup(c.comm(handle(a[0])), need(a[1]).nullComm()) },
	322: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[2])
		c.dup(c.comm(handle(a[0])), need(a[1]).nullComm())
	},
	323: func(c *Call, a *arguments) {
		c.dupWithInfo(c.comm(handle(a[0])), c.hints(handle(a[1])), need(a[2]).nullComm())
	},
	324: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[3])
		c.dupWithInfo(c.comm(handle(a[0])), c.hints(handle(a[1])), need(a[2]).nullComm())
	},
	325: func(c *Call, a *arguments) {
		c.create(c.comm(handle(a[0])), c.group(handle(a[1])), need(a[2]).nullComm())
	},
	326: func(c *Call, a *arguments) {
		c.createGroup(c.comm(handle(a[0])), c.group(handle(a[1])), int(a[2]), need(a[3]).nullComm())
	},
	327: func(c *Call, a *arguments) {
		c.createFromGroup(c.group(handle(a[0])), need(a[1]).text(), c.hints(handle(a[2])), c.errhandler(handle(a[3])), need(a[4]).nullComm())
	},
	328: func(c *Call, a *arguments) {
		c.split(c.comm(handle(a[0])), int(a[1]), int(a[2]), need(a[3]).nullComm())
	},
	329: func(c *Call, a *arguments) {
		c.splitType(c.comm(handle(a[0])), int(a[1]), int(a[2]), handle(a[3]), need(a[4]).nullComm())
	},
	330: func(c *Call, a *arguments) { c.freeComm((*comm.Comm).Free, need(a[0])) },
	331: func(c *Call, a *arguments) { c.freeComm(dynamic.Disconnect, need(a[0])) },
	332: func(c *Call, a *arguments) { c.getInfo(c.comm(handle(a[0])), need(a[1])) },
	333: func(c *Call, a *arguments) { c.setInfo(c.comm(handle(a[0])), c.hints(handle(a[1]))) },
	334: func(c *Call, a *arguments) { c.getName(commKind, handle(a[0]), need(a[1]), ints{need(a[2]), 4}) },
	335: func(c *Call, a *arguments) { c.setName(c.comm(handle(a[0])), need(a[1]).text()) },
	336: func(c *Call, a *arguments) {
		c.createIntercomm(c.comm(handle(a[0])), int(a[1]), handle(a[2]), int(a[3]), int(a[4]), need(a[5]).nullComm())
	},
	337: func(c *Call, a *arguments) {
		c.createFromGroups(c.group(handle(a[0])), int(a[1]), handle(a[2]), int(a[3]), need(a[4]).text(), c.hints(handle(a[5])), c.errhandler(handle(a[6])), need(a[7]).nullComm())
	},
	338: func(c *Call, a *arguments) { c.merge(c.comm(handle(a[0])), int(a[1]), need(a[2]).nullComm()) },
	339: func(c *Call, a *arguments) {
		c.createKeyval(commKind, address(a[0]), address(a[1]), ints{need(a[2]), 4}, address(a[3]))
	},
	340: func(c *Call, a *arguments) {
		c.createKeyval(commKind, address(a[0]), address(a[1]), ints{need(a[2]), 4}, address(a[3]))
	},
	341: func(c *Call, a *arguments) {
		c.createKeyval(typeKind, address(a[0]), address(a[1]), ints{need(a[2]), 4}, address(a[3]))
	},
	342: func(c *Call, a *arguments) {
		c.createKeyval(winKind, address(a[0]), address(a[1]), ints{need(a[2]), 4}, address(a[3]))
	},
	343: func(c *Call, a *arguments) { c.freeKeyval(commKind, ints{need(a[0]), 4}) },
	344: func(c *Call, a *arguments) { c.freeKeyval(commKind, ints{need(a[0]), 4}) },
	345: func(c *Call, a *arguments) { c.freeKeyval(typeKind, ints{need(a[0]), 4}) },
	346: func(c *Call, a *arguments) { c.freeKeyval(winKind, ints{need(a[0]), 4}) },
	347: func(c *Call, a *arguments) { c.setAttr(c.comm(handle(a[0])), int(a[1]), address(a[2])) },
	348: func(c *Call, a *arguments) { c.setAttr(c.comm(handle(a[0])), int(a[1]), address(a[2])) },
	349: func(c *Call, a *arguments) { c.setAttr(c.datatype(handle(a[0])), int(a[1]), address(a[2])) },
	350: func(c *Call, a *arguments) { c.setAttr(c.window(handle(a[0])), int(a[1]), address(a[2])) },
	351: func(c *Call, a *arguments) {
		c.getCommAttr(c.comm(handle(a[0])), int(a[1]), need(a[2]), ints{need(a[3]), 4})
	},
	352: func(c *Call, a *arguments) {
		c.getCommAttr(c.comm(handle(a[0])), int(a[1]), need(a[2]), ints{need(a[3]), 4})
	},
	353: func(c *Call, a *arguments) {
		c.getAttr(c.datatype(handle(a[0])), int(a[1]), need(a[2]), ints{need(a[3]), 4})
	},
	354: func(c *Call, a *arguments) {
		c.getWinAttr(c.window(handle(a[0])), int(a[1]), need(a[2]), ints{need(a[3]), 4})
	},
	355: func(c *Call, a *arguments) { c.deleteAttr(c.comm(handle(a[0])), int(a[1])) },
	356: func(c *Call, a *arguments) { c.deleteAttr(c.comm(handle(a[0])), int(a[1])) },
	357: func(c *Call, a *arguments) { c.deleteAttr(c.datatype(handle(a[0])), int(a[1])) },
	358: func(c *Call, a *arguments) { c.deleteAttr(c.window(handle(a[0])), int(a[1])) },
	359: func(c *Call, a *arguments) { c.topoTest(c.comm(handle(a[0])), ints{need(a[1]), 4}) },
	360: func(c *Call, a *arguments) { c.dimsCreate(int(a[0]), int(a[1]), ints{address(a[2]), 4}) },
	361: func(c *Call, a *arguments) {
		c.cartCreate(c.comm(handle(a[0])), int(a[1]), ints{address(a[2]), 4}, ints{address(a[3]), 4}, need(a[5]).nullComm())
	},
	362: func(c *Call, a *arguments) {
		c.cartMap(c.comm(handle(a[0])), int(a[1]), ints{address(a[2]), 4}, ints{address(a[3]), 4}, ints{need(a[4]), 4})
	},
	363: func(c *Call, a *arguments) { c.cartdimGet(c.comm(handle(a[0])), ints{need(a[1]), 4}) },
	364: func(c *Call, a *arguments) {
		c.cartGet(c.comm(handle(a[0])), int(a[1]), ints{address(a[2]), 4}, ints{address(a[3]), 4}, ints{address(a[4]), 4})
	},
	365: func(c *Call, a *arguments) {
		c.cartRank(c.comm(handle(a[0])), ints{address(a[1]), 4}, ints{need(a[2]), 4})
	},
	366: func(c *Call, a *arguments) {
		c.cartCoords(c.comm(handle(a[0])), int(a[1]), int(a[2]), ints{address(a[3]), 4})
	},
	367: func(c *Call, a *arguments) {
		c.cartShift(c.comm(handle(a[0])), int(a[1]), int(a[2]), ints{need(a[3]), 4}, ints{need(a[4]), 4})
	},
	368: func(c *Call, a *arguments) {
		c.cartSub(c.comm(handle(a[0])), ints{address(a[1]), 4}, need(a[2]).nullComm())
	},
	369: func(c *Call, a *arguments) {
		c.graphCreate(c.comm(handle(a[0])), int(a[1]), ints{address(a[2]), 4}, ints{address(a[3]), 4}, need(a[5]).nullComm())
	},
	370: func(c *Call, a *arguments) {
		c.graphMap(c.comm(handle(a[0])), int(a[1]), ints{address(a[2]), 4}, ints{address(a[3]), 4}, ints{need(a[4]), 4})
	},
	371: func(c *Call, a *arguments) {
		c.graphdimsGet(c.comm(handle(a[0])), ints{need(a[1]), 4}, ints{need(a[2]), 4})
	},
	372: func(c *Call, a *arguments) {
		c.graphGet(c.comm(handle(a[0])), int(a[1]), int(a[2]), ints{address(a[3]), 4}, ints{address(a[4]), 4})
	},
	373: func(c *Call, a *arguments) {
		c.graphNeighborsCount(c.comm(handle(a[0])), int(a[1]), ints{need(a[2]), 4})
	},
	374: func(c *Call, a *arguments) {
		c.graphNeighbors(c.comm(handle(a[0])), int(a[1]), int(a[2]), ints{address(a[3]), 4})
	},
	375: func(c *Call, a *arguments) {
		c.distGraphCreate(c.comm(handle(a[0])), int(a[1]), ints{address(a[2]), 4}, ints{address(a[3]), 4}, ints{address(a[4]), 4}, ints{address(a[5]), 4}, c.hints(handle(a[6])), need(a[8]).nullComm())
	},
	376: func(c *Call, a *arguments) {
		c.distGraphCreateAdjacent(c.comm(handle(a[0])), int(a[1]), ints{address(a[2]), 4}, ints{address(a[3]), 4}, int(a[4]), ints{address(a[5]), 4}, ints{address(a[6]), 4}, c.hints(handle(a[7])), need(a[9]).nullComm())
	},
	377: func(c *Call, a *arguments) {
		c.distGraphNeighborsCount(c.comm(handle(a[0])), ints{need(a[1]), 4}, ints{need(a[2]), 4}, ints{need(a[3]), 4})
	},
	378: func(c *Call, a *arguments) {
		c.distGraphNeighbors(c.comm(handle(a[0])), int(a[1]), ints{address(a[2]), 4}, ints{address(a[3]), 4}, int(a[4]), ints{address(a[5]), 4}, ints{address(a[6]), 4})
	},
	379: func(c *Call, a *arguments) {
		c.version(mpiVersion, mpiSubversion, ints{need(a[0]), 4}, ints{need(a[1]), 4})
	},
	380: func(c *Call, a *arguments) {
		c.version(mpiAbiVersion, mpiAbiSubversion, ints{need(a[0]), 4}, ints{need(a[1]), 4})
	},
	381: func(c *Call, a *arguments) { c.libraryVersion(need(a[0]), ints{need(a[1]), 4}) },
	382: func(c *Call, a *arguments) { c.processorName(need(a[0]), ints{need(a[1]), 4}) },
	383: func(c *Call, a *arguments) { c.hardwareInfo(need(a[0])) },
	384: func(c *Call, a *arguments) { c.abiInfo(need(a[0])) },
	385: func(c *Call, a *arguments) { c.fortranInfo(need(a[0])) },
	386: func(c *Call, a *arguments) { c.hints(handle(a[0])); c.refuseFortran() },
	387: func(c *Call, a *arguments) { c.fortranBooleans(int(a[0]), need(a[1]), need(a[2]), ints{need(a[3]), 4}) },
	388: func(c *Call, a *arguments) { c.refuseFortran() },
	389: func(c *Call, a *arguments) { c.allocMem(int(a[0]), c.hints(handle(a[1])), need(a[2])) },
	390: func(c *Call, a *arguments) { c.freeMem(address(a[0])) },
	394: func(c *Call, a *arguments) { c.createErrhandler(commKind, address(a[0]), need(a[1])) },
	395: func(c *Call, a *arguments) { c.createErrhandler(winKind, address(a[0]), need(a[1])) },
	396: func(c *Call, a *arguments) { c.createErrhandler(fileKind, address(a[0]), need(a[1])) },
	397: func(c *Call, a *arguments) { c.createErrhandler(sessionKind, address(a[0]), need(a[1])) },
	398: func(c *Call, a *arguments) { c.setErrhandler(c.comm(handle(a[0])), c.errhandler(handle(a[1]))) },
	399: func(c *Call, a *arguments) { c.setErrhandler(c.window(handle(a[0])), c.errhandler(handle(a[1]))) },
	400: func(c *Call, a *arguments) { c.setErrhandler(c.fileOrNull(handle(a[0])), c.errhandler(handle(a[1]))) },
	401: func(c *Call, a *arguments) { c.setErrhandler(c.session(handle(a[0])), c.errhandler(handle(a[1]))) },
	402: func(c *Call, a *arguments) { c.getErrhandler(c.comm(handle(a[0])), need(a[1])) },
	403: func(c *Call, a *arguments) { c.getErrhandler(c.window(handle(a[0])), need(a[1])) },
	404: func(c *Call, a *arguments) { c.getErrhandler(c.fileOrNull(handle(a[0])), need(a[1])) },
	405: func(c *Call, a *arguments) { c.getErrhandler(c.session(handle(a[0])), need(a[1])) },
	406: func(c *Call, a *arguments) { c.callErrhandler(c.comm(handle(a[0])), int(a[1])) },
	407: func(c *Call, a *arguments) { c.callErrhandler(c.window(handle(a[0])), int(a[1])) },
	408: func(c *Call, a *arguments) { c.callErrhandler(c.fileOrNull(handle(a[0])), int(a[1])) },
	409: func(c *Call, a *arguments) { c.callErrhandler(c.session(handle(a[0])), int(a[1])) },
	410: func(c *Call, a *arguments) { c.freeErrhandler(need(a[0])) },
	411: func(c *Call, a *arguments) { c.errorClass(int(a[0]), ints{need(a[1]), 4}) },
	412: func(c *Call, a *arguments) { c.errorString(int(a[0]), need(a[1]), ints{need(a[2]), 4}) },
	413: func(c *Call, a *arguments) { c.addErrorClass(ints{need(a[0]), 4}) },
	414: func(c *Call, a *arguments) { c.addErrorCode(int(a[0]), ints{need(a[1]), 4}) },
	415: func(c *Call, a *arguments) { c.addErrorString(int(a[0]), need(a[1]).text()) },
	416: func(c *Call, a *arguments) { c.removeError(true, int(a[0])) },
	417: func(c *Call, a *arguments) { c.removeError(false, int(a[0])) },
	418: func(c *Call, a *arguments) { c.removeErrorString(int(a[0])) },
	419: func(c *Call, a *arguments) { c.createInfo(need(a[0])) },
	420: func(c *Call, a *arguments) { c.createEnvInfo(int(a[0]), address(a[1]), need(a[2])) },
	421: func(c *Call, a *arguments) { c.dupInfo(handle(a[0]), need(a[1])) },
	422: func(c *Call, a *arguments) { c.freeInfo(need(a[0])) },
	423: func(c *Call, a *arguments) { c.setKey(handle(a[0]), need(a[1]).text(), need(a[2]).text()) },
	424: func(c *Call, a *arguments) { c.deleteKey(handle(a[0]), need(a[1]).text()) },
	425: func(c *Call, a *arguments) {
		c.getKey(handle(a[0]), need(a[1]).text(), int(a[2]), need(a[3]), ints{need(a[4]), 4})
	},
	426: func(c *Call, a *arguments) {
		c.getString(handle(a[0]), need(a[1]).text(), ints{need(a[2]), 4}, address(a[3]), ints{need(a[4]), 4})
	},
	427: func(c *Call, a *arguments) {
		c.getValuelen(handle(a[0]), need(a[1]).text(), ints{need(a[2]), 4}, ints{need(a[3]), 4})
	},
	428: func(c *Call, a *arguments) { c.countKeys(handle(a[0]), ints{need(a[1]), 4}) },
	429: func(c *Call, a *arguments) { c.nthKey(handle(a[0]), int(a[1]), need(a[2])) },
	430: func(c *Call, a *arguments) { c.initWorld() },
	431: func(c *Call, a *arguments) { c.initThread(int(a[2]), ints{need(a[3]), 4}) },
	432: func(c *Call, a *arguments) { c.finalize() },
	433: func(c *Call, a *arguments) { c.hasReached(initialized, ints{need(a[0]), 4}) },
	434: func(c *Call, a *arguments) { c.hasReached(finalized, ints{need(a[0]), 4}) },
	435: func(c *Call, a *arguments) { c.queryThread(ints{need(a[0]), 4}) },
	436: func(c *Call, a *arguments) { c.isThreadMain(ints{need(a[0]), 4}) },
	437: func(c *Call, a *arguments) { c.abort(int(a[1])) },
	438: func(c *Call, a *arguments) {
		c.initSession(c.hints(handle(a[0])), c.errhandler(handle(a[1])), need(a[2]))
	},
	439: func(c *Call, a *arguments) { c.finalizeSession(need(a[0])) },
	440: func(c *Call, a *arguments) { c.getInfo(c.session(handle(a[0])), need(a[1])) },
	441: func(c *Call, a *arguments) {
		c.hints(handle(a[1]))
		c.countPsets(c.session(handle(a[0])), ints{need(a[2]), 4})
	},
	442: func(c *Call, a *arguments) {
		c.hints(handle(a[1]))
		c.nthPset(c.session(handle(a[0])), int(a[2]), ints{need(a[3]), 4}, address(a[4]))
	},
	443: func(c *Call, a *arguments) { c.psetInfo(c.session(handle(a[0])), need(a[1]).text(), need(a[2])) },
	444: func(c *Call, a *arguments) {
		c.spawn(address(a[0]), address(a[1]), int(a[2]), handle(a[3]), int(a[4]), c.comm(handle(a[5])), need(a[6]).nullComm(), ints{address(a[7]), 4})
	},
	445: func(c *Call, a *arguments) {
		c.spawnMultiple(int(a[0]), address(a[1]), address(a[2]), ints{address(a[3]), 4}, address(a[4]), int(a[5]), c.comm(handle(a[6])), need(a[7]).nullComm(), ints{address(a[8]), 4})
	},
	446: func(c *Call, a *arguments) { c.getParent(need(a[0])) },
	447: func(c *Call, a *arguments) { c.openPort(c.hints(handle(a[0])), need(a[1])) },
	448: func(c *Call, a *arguments) { c.closePort(need(a[0]).text()) },
	449: func(c *Call, a *arguments) {
		c.meet(dynamic.Accept, address(a[0]), handle(a[1]), int(a[2]), c.comm(handle(a[3])), need(a[4]).nullComm())
	},
	450: func(c *Call, a *arguments) {
		c.meet(dynamic.Connect, address(a[0]), handle(a[1]), int(a[2]), c.comm(handle(a[3])), need(a[4]).nullComm())
	},
	451: func(c *Call, a *arguments) { c.join(int(a[0]), need(a[1]).nullComm()) },
	452: func(c *Call, a *arguments) {
		c.hints(handle(a[1]))
		c.publishName(need(a[0]).text(), need(a[2]).text())
	},
	453: func(c *Call, a *arguments) {
		c.hints(handle(a[1]))
		c.unpublishName(need(a[0]).text(), need(a[2]).text())
	},
	454: func(c *Call, a *arguments) { c.hints(handle(a[1])); c.lookupName(need(a[0]).text(), need(a[2])) },
	455: func(c *Call, a *arguments) {
		c.createWindow(address(a[0]), int(a[1]), int(a[2]), c.hints(handle(a[3])), c.comm(handle(a[4])), need(a[5]))
	},
	456: func(c *Call, a *arguments) {
		c.createWindow(address(a[0]), int(a[1]), int(a[2]), c.hints(handle(a[3])), c.comm(handle(a[4])), need(a[5]))
	},
	457: func(c *Call, a *arguments) {
		c.allocateWindow(window.Allocated, int(a[0]), int(a[1]), c.hints(handle(a[2])), c.comm(handle(a[3])), need(a[4]), need(a[5]))
	},
	458: func(c *Call, a *arguments) {
		c.allocateWindow(window.Allocated, int(a[0]), int(a[1]), c.hints(handle(a[2])), c.comm(handle(a[3])), need(a[4]), need(a[5]))
	},
	459: func(c *Call, a *arguments) {
		c.allocateWindow(window.Shared, int(a[0]), int(a[1]), c.hints(handle(a[2])), c.comm(handle(a[3])), need(a[4]), need(a[5]))
	},
	460: func(c *Call, a *arguments) {
		c.allocateWindow(window.Shared, int(a[0]), int(a[1]), c.hints(handle(a[2])), c.comm(handle(a[3])), need(a[4]), need(a[5]))
	},
	461: func(c *Call, a *arguments) {
		c.createDynamicWindow(c.hints(handle(a[0])), c.comm(handle(a[1])), need(a[2]))
	},
	462: func(c *Call, a *arguments) {
		c.sharedQuery(c.window(handle(a[0])), int(a[1]), ints{need(a[2]), 8}, ints{need(a[3]), 4}, need(a[4]))
	},
	463: func(c *Call, a *arguments) {
		c.sharedQuery(c.window(handle(a[0])), int(a[1]), ints{need(a[2]), 8}, ints{need(a[3]), 8}, need(a[4]))
	},
	464: func(c *Call, a *arguments) { c.attach(c.window(handle(a[0])), address(a[1]), int(a[2])) },
	465: func(c *Call, a *arguments) { c.detach(c.window(handle(a[0])), address(a[1])) },
	466: func(c *Call, a *arguments) { c.freeWindow(need(a[0])) },
	467: func(c *Call, a *arguments) { c.groupOf(c.window(handle(a[0])), need(a[1])) },
	468: func(c *Call, a *arguments) { c.getInfo(c.window(handle(a[0])), need(a[1])) },
	469: func(c *Call, a *arguments) { c.setInfo(c.window(handle(a[0])), c.hints(handle(a[1]))) },
	470: func(c *Call, a *arguments) { c.getName(winKind, handle(a[0]), need(a[1]), ints{need(a[2]), 4}) },
	471: func(c *Call, a *arguments) { c.setName(c.window(handle(a[0])), need(a[1]).text()) },
	472: func(c *Call, a *arguments) {
		c.put(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, target{int(a[3]), int(a[4]), int(a[5]), handle(a[6])}, c.window(handle(a[7])))
	},
	473: func(c *Call, a *arguments) {
		c.put(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, target{int(a[3]), int(a[4]), int(a[5]), handle(a[6])}, c.window(handle(a[7])))
	},
	474: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[8])
		c.put(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, target{int(a[3]), int(a[4]), int(a[5]), handle(a[6])}, c.window(handle(a[7])))
	},
	475: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[8])
		c.put(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, target{int(a[3]), int(a[4]), int(a[5]), handle(a[6])}, c.window(handle(a[7])))
	},
	476: func(c *Call, a *arguments) {
		c.get(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, target{int(a[3]), int(a[4]), int(a[5]), handle(a[6])}, c.window(handle(a[7])))
	},
	477: func(c *Call, a *arguments) {
		c.get(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, target{int(a[3]), int(a[4]), int(a[5]), handle(a[6])}, c.window(handle(a[7])))
	},
	478: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[8])
		c.get(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, target{int(a[3]), int(a[4]), int(a[5]), handle(a[6])}, c.window(handle(a[7])))
	},
	479: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[8])
		c.get(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, target{int(a[3]), int(a[4]), int(a[5]), handle(a[6])}, c.window(handle(a[7])))
	},
	480: func(c *Call, a *arguments) {
		c.accumulate(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, target{int(a[3]), int(a[4]), int(a[5]), handle(a[6])}, c.op(handle(a[7])), c.window(handle(a[8])))
	},
	481: func(c *Call, a *arguments) {
		c.accumulate(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, target{int(a[3]), int(a[4]), int(a[5]), handle(a[6])}, c.op(handle(a[7])), c.window(handle(a[8])))
	},
	482: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[9])
		c.accumulate(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, target{int(a[3]), int(a[4]), int(a[5]), handle(a[6])}, c.op(handle(a[7])), c.window(handle(a[8])))
	},
	483: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[9])
		c.accumulate(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, target{int(a[3]), int(a[4]), int(a[5]), handle(a[6])}, c.op(handle(a[7])), c.window(handle(a[8])))
	},
	484: func(c *Call, a *arguments) {
		c.getAccumulate(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, target{int(a[6]), int(a[7]), int(a[8]), handle(a[9])}, c.op(handle(a[10])), c.window(handle(a[11])))
	},
	485: func(c *Call, a *arguments) {
		c.getAccumulate(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, target{int(a[6]), int(a[7]), int(a[8]), handle(a[9])}, c.op(handle(a[10])), c.window(handle(a[11])))
	},
	486: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[12])
		c.getAccumulate(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, target{int(a[6]), int(a[7]), int(a[8]), handle(a[9])}, c.op(handle(a[10])), c.window(handle(a[11])))
	},
	487: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[12])
		c.getAccumulate(data{at: address(a[0]), count: int(a[1]), of: handle(a[2])}, data{at: address(a[3]), count: int(a[4]), of: handle(a[5])}, target{int(a[6]), int(a[7]), int(a[8]), handle(a[9])}, c.op(handle(a[10])), c.window(handle(a[11])))
	},
	488: func(c *Call, a *arguments) {
		c.fetchAndOp(address(a[0]), address(a[1]), c.datatype(handle(a[2])), int(a[3]), int(a[4]), c.op(handle(a[5])), c.window(handle(a[6])))
	},
	489: func(c *Call, a *arguments) {
		c.compareAndSwap(address(a[0]), address(a[1]), address(a[2]), c.datatype(handle(a[3])), int(a[4]), int(a[5]), c.window(handle(a[6])))
	},
	490: func(c *Call, a *arguments) { c.fence(int(a[0]), c.window(handle(a[1]))) },
	491: func(c *Call, a *arguments) {
		c.openEpoch((*window.Window).StartEpoch, c.group(handle(a[0])), int(a[1]), c.window(handle(a[2])))
	},
	492: func(c *Call, a *arguments) {
		c.openEpoch((*window.Window).Post, c.group(handle(a[0])), int(a[1]), c.window(handle(a[2])))
	},
	493: func(c *Call, a *arguments) { c.synchronize((*window.Window).Complete, c.window(handle(a[0]))) },
	494: func(c *Call, a *arguments) { c.waitWindow(c.window(handle(a[0]))) },
	495: func(c *Call, a *arguments) { c.testWindow(c.window(handle(a[0])), ints{need(a[1]), 4}) },
	496: func(c *Call, a *arguments) { c.lock(int(a[0]), int(a[1]), int(a[2]), c.window(handle(a[3]))) },
	497: func(c *Call, a *arguments) { c.unlock(int(a[0]), c.window(handle(a[1]))) },
	498: func(c *Call, a *arguments) { c.lockAll(int(a[0]), c.window(handle(a[1]))) },
	499: func(c *Call, a *arguments) { c.synchronize((*window.Window).UnlockAll, c.window(handle(a[0]))) },
	500: func(c *Call, a *arguments) { c.flush(false, int(a[0]), c.window(handle(a[1]))) },
	501: func(c *Call, a *arguments) { c.flush(true, int(a[0]), c.window(handle(a[1]))) },
	502: func(c *Call, a *arguments) { c.flushAll(false, c.window(handle(a[0]))) },
	503: func(c *Call, a *arguments) { c.flushAll(true, c.window(handle(a[0]))) },
	504: func(c *Call, a *arguments) { c.synchronize((*window.Window).Sync, c.window(handle(a[0]))) },
	505: func(c *Call, a *arguments) {
		c.openFile(c.comm(handle(a[0])), need(a[1]).text(), int(a[2]), c.hints(handle(a[3])), need(a[4]))
	},
	506: func(c *Call, a *arguments) { c.closeFile(need(a[0])) },
	507: func(c *Call, a *arguments) { c.hints(handle(a[1])); c.deleteFile(need(a[0]).text()) },
	508: func(c *Call, a *arguments) { c.resize((*file.File).SetSize, c.file(handle(a[0])), int(a[1])) },
	509: func(c *Call, a *arguments) { c.resize((*file.File).Preallocate, c.file(handle(a[0])), int(a[1])) },
	510: func(c *Call, a *arguments) { c.fileSize(c.file(handle(a[0])), ints{need(a[1]), 8}) },
	511: func(c *Call, a *arguments) { c.groupOf(c.file(handle(a[0])), need(a[1])) },
	512: func(c *Call, a *arguments) { c.getMode(c.file(handle(a[0])), ints{need(a[1]), 4}) },
	513: func(c *Call, a *arguments) { c.getInfo(c.file(handle(a[0])), need(a[1])) },
	514: func(c *Call, a *arguments) { c.setInfo(c.file(handle(a[0])), c.hints(handle(a[1]))) },
	515: func(c *Call, a *arguments) {
		c.setView(c.file(handle(a[0])), int(a[1]), handle(a[2]), handle(a[3]), need(a[4]).text(), c.hints(handle(a[5])))
	},
	516: func(c *Call, a *arguments) {
		c.getView(c.file(handle(a[0])), ints{need(a[1]), 8}, need(a[2]), need(a[3]), need(a[4]))
	},
	517: func(c *Call, a *arguments) {
		c.extentInFile(c.file(handle(a[0])), c.datatype(handle(a[1])), ints{need(a[2]), 8})
	},
	518: func(c *Call, a *arguments) {
		c.extentInFile(c.file(handle(a[0])), c.datatype(handle(a[1])), ints{need(a[2]), 8})
	},
	519: func(c *Call, a *arguments) { c.setAtomicity(c.file(handle(a[0])), int(a[1])) },
	520: func(c *Call, a *arguments) { c.getAtomicity(c.file(handle(a[0])), ints{need(a[1]), 4}) },
	521: func(c *Call, a *arguments) { c.syncFile(c.file(handle(a[0]))) },
	522: func(c *Call, a *arguments) { c.seek(c.file(handle(a[0])), int(a[1]), int(a[2])) },
	523: func(c *Call, a *arguments) { c.seekShared(c.file(handle(a[0])), int(a[1]), int(a[2])) },
	524: func(c *Call, a *arguments) { c.position(c.file(handle(a[0])), ints{need(a[1]), 8}) },
	525: func(c *Call, a *arguments) { c.positionShared(c.file(handle(a[0])), ints{need(a[1]), 8}) },
	526: func(c *Call, a *arguments) { c.byteOffset(c.file(handle(a[0])), int(a[1]), ints{need(a[2]), 8}) },
	527: func(c *Call, a *arguments) {
		c.registerDatarep(need(a[0]).text(), address(a[1]), address(a[2]), address(a[3]), address(a[4]))
	},
	528: func(c *Call, a *arguments) {
		c.registerDatarep(need(a[0]).text(), address(a[1]), address(a[2]), address(a[3]), address(a[4]))
	},
	529: func(c *Call, a *arguments) {
		c.status = address(a[5])
		c.accessAt(reading, c.file(handle(a[0])), int(a[1]), data{at: address(a[2]), count: int(a[3]), of: handle(a[4])})
	},
	530: func(c *Call, a *arguments) {
		c.status = address(a[5])
		c.accessAt(reading, c.file(handle(a[0])), int(a[1]), data{at: address(a[2]), count: int(a[3]), of: handle(a[4])})
	},
	531: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[5])
		c.accessAt(reading, c.file(handle(a[0])), int(a[1]), data{at: address(a[2]), count: int(a[3]), of: handle(a[4])})
	},
	532: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[5])
		c.accessAt(reading, c.file(handle(a[0])), int(a[1]), data{at: address(a[2]), count: int(a[3]), of: handle(a[4])})
	},
	533: func(c *Call, a *arguments) {
		c.status = address(a[5])
		c.accessAt(writing, c.file(handle(a[0])), int(a[1]), data{at: address(a[2]), count: int(a[3]), of: handle(a[4])})
	},
	534: func(c *Call, a *arguments) {
		c.status = address(a[5])
		c.accessAt(writing, c.file(handle(a[0])), int(a[1]), data{at: address(a[2]), count: int(a[3]), of: handle(a[4])})
	},
	535: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[5])
		c.accessAt(writing, c.file(handle(a[0])), int(a[1]), data{at: address(a[2]), count: int(a[3]), of: handle(a[4])})
	},
	536: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[5])
		c.accessAt(writing, c.file(handle(a[0])), int(a[1]), data{at: address(a[2]), count: int(a[3]), of: handle(a[4])})
	},
	537: func(c *Call, a *arguments) {
		c.status = address(a[5])
		c.accessAt(readingAll, c.file(handle(a[0])), int(a[1]), data{at: address(a[2]), count: int(a[3]), of: handle(a[4])})
	},
	538: func(c *Call, a *arguments) {
		c.status = address(a[5])
		c.accessAt(readingAll, c.file(handle(a[0])), int(a[1]), data{at: address(a[2]), count: int(a[3]), of: handle(a[4])})
	},
	539: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[5])
		c.accessAt(readingAll, c.file(handle(a[0])), int(a[1]), data{at: address(a[2]), count: int(a[3]), of: handle(a[4])})
	},
	540: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[5])
		c.accessAt(readingAll, c.file(handle(a[0])), int(a[1]), data{at: address(a[2]), count: int(a[3]), of: handle(a[4])})
	},
	541: func(c *Call, a *arguments) {
		c.form = split
		c.accessAt(readingAll, c.file(handle(a[0])), int(a[1]), data{at: address(a[2]), count: int(a[3]), of: handle(a[4])})
	},
	542: func(c *Call, a *arguments) {
		c.form = split
		c.accessAt(readingAll, c.file(handle(a[0])), int(a[1]), data{at: address(a[2]), count: int(a[3]), of: handle(a[4])})
	},
	543: func(c *Call, a *arguments) {
		c.status = address(a[5])
		c.accessAt(writingAll, c.file(handle(a[0])), int(a[1]), data{at: address(a[2]), count: int(a[3]), of: handle(a[4])})
	},
	544: func(c *Call, a *arguments) {
		c.status = address(a[5])
		c.accessAt(writingAll, c.file(handle(a[0])), int(a[1]), data{at: address(a[2]), count: int(a[3]), of: handle(a[4])})
	},
	545: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[5])
		c.accessAt(writingAll, c.file(handle(a[0])), int(a[1]), data{at: address(a[2]), count: int(a[3]), of: handle(a[4])})
	},
	546: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[5])
		c.accessAt(writingAll, c.file(handle(a[0])), int(a[1]), data{at: address(a[2]), count: int(a[3]), of: handle(a[4])})
	},
	547: func(c *Call, a *arguments) {
		c.form = split
		c.accessAt(writingAll, c.file(handle(a[0])), int(a[1]), data{at: address(a[2]), count: int(a[3]), of: handle(a[4])})
	},
	548: func(c *Call, a *arguments) {
		c.form = split
		c.accessAt(writingAll, c.file(handle(a[0])), int(a[1]), data{at: address(a[2]), count: int(a[3]), of: handle(a[4])})
	},
	549: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.access(reading, file.Individual, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	550: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.access(reading, file.Individual, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	551: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[4])
		c.access(reading, file.Individual, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	552: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[4])
		c.access(reading, file.Individual, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	553: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.access(writing, file.Individual, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	554: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.access(writing, file.Individual, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	555: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[4])
		c.access(writing, file.Individual, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	556: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[4])
		c.access(writing, file.Individual, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	557: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.access(readingAll, file.Individual, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	558: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.access(readingAll, file.Individual, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	559: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[4])
		c.access(readingAll, file.Individual, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	560: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[4])
		c.access(readingAll, file.Individual, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	561: func(c *Call, a *arguments) {
		c.form = split
		c.access(readingAll, file.Individual, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	562: func(c *Call, a *arguments) {
		c.form = split
		c.access(readingAll, file.Individual, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	563: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.access(writingAll, file.Individual, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	564: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.access(writingAll, file.Individual, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	565: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[4])
		c.access(writingAll, file.Individual, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	566: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[4])
		c.access(writingAll, file.Individual, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	567: func(c *Call, a *arguments) {
		c.form = split
		c.access(writingAll, file.Individual, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	568: func(c *Call, a *arguments) {
		c.form = split
		c.access(writingAll, file.Individual, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	569: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.access(reading, file.Shared, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	570: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.access(reading, file.Shared, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	571: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[4])
		c.access(reading, file.Shared, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	572: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[4])
		c.access(reading, file.Shared, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	573: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.access(writing, file.Shared, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	574: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.access(writing, file.Shared, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	575: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[4])
		c.access(writing, file.Shared, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	576: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[4])
		c.access(writing, file.Shared, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	577: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.access(readingAll, file.Shared, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	578: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.access(readingAll, file.Shared, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	579: func(c *Call, a *arguments) {
		c.form = split
		c.access(readingAll, file.Shared, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	580: func(c *Call, a *arguments) {
		c.form = split
		c.access(readingAll, file.Shared, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	581: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.access(writingAll, file.Shared, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	582: func(c *Call, a *arguments) {
		c.status = address(a[4])
		c.access(writingAll, file.Shared, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	583: func(c *Call, a *arguments) {
		c.form = split
		c.access(writingAll, file.Shared, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	584: func(c *Call, a *arguments) {
		c.form = split
		c.access(writingAll, file.Shared, c.file(handle(a[0])), data{at: address(a[1]), count: int(a[2]), of: handle(a[3])})
	},
	585: func(c *Call, a *arguments) {
		c.status = address(a[2])
		c.end(readingAll, file.Explicit, c.file(handle(a[0])))
	},
	586: func(c *Call, a *arguments) {
		c.status = address(a[2])
		c.end(writingAll, file.Explicit, c.file(handle(a[0])))
	},
	587: func(c *Call, a *arguments) {
		c.status = address(a[2])
		c.end(readingAll, file.Individual, c.file(handle(a[0])))
	},
	588: func(c *Call, a *arguments) {
		c.status = address(a[2])
		c.end(writingAll, file.Individual, c.file(handle(a[0])))
	},
	589: func(c *Call, a *arguments) {
		c.status = address(a[2])
		c.end(readingAll, file.Shared, c.file(handle(a[0])))
	},
	590: func(c *Call, a *arguments) {
		c.status = address(a[2])
		c.end(writingAll, file.Shared, c.file(handle(a[0])))
	},
	613: func(c *Call, a *arguments) { c.revoke(c.comm(handle(a[0]))) },
	614: func(c *Call, a *arguments) { c.isRevoked(c.comm(handle(a[0])), ints{need(a[1]), 4}) },
	615: func(c *Call, a *arguments) { c.getFailed(c.comm(handle(a[0])), need(a[1])) },
	616: func(c *Call, a *arguments) { c.ackFailed(c.comm(handle(a[0])), int(a[1]), ints{need(a[2]), 4}) },
	617: func(c *Call, a *arguments) { c.ackAllFailed(c.comm(handle(a[0]))) },
	618: func(c *Call, a *arguments) { c.getAcked(c.comm(handle(a[0])), need(a[1])) },
	619: func(c *Call, a *arguments) { c.agree(c.comm(handle(a[0])), ints{need(a[1]), 4}) },
	620: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[2])
		c.agree(c.comm(handle(a[0])), ints{need(a[1]), 4})
	},
	621: func(c *Call, a *arguments) { c.shrink(c.comm(handle(a[0])), need(a[1]).nullComm()) },
	622: func(c *Call, a *arguments) {
		c.form, c.made = nonblocking, need(a[2])
		c.ishrink(c.comm(handle(a[0])), need(a[1]).nullComm())
	},
	623: func(c *Call, a *arguments) { c.getAddress(address(a[0]), ints{need(a[1]), 8}) },
	624: func(c *Call, a *arguments) { c.createErrhandler(commKind, address(a[0]), need(a[1])) },
	625: func(c *Call, a *arguments) { c.setErrhandler(c.comm(handle(a[0])), c.errhandler(handle(a[1]))) },
	626: func(c *Call, a *arguments) { c.getErrhandler(c.comm(handle(a[0])), need(a[1])) },
	627: func(c *Call, a *arguments) { c.bound(1, 0, c.datatype(handle(a[0])), ints{need(a[1]), 8}) },
	628: func(c *Call, a *arguments) { c.bound(1, 1, c.datatype(handle(a[0])), ints{need(a[1]), 8}) },
	629: func(c *Call, a *arguments) { c.bound(0, 1, c.datatype(handle(a[0])), ints{need(a[1]), 8}) },
	630: func(c *Call, a *arguments) {
		c.hvector(int(a[0]), int(a[1]), int(a[2]), c.datatype(handle(a[3])), need(a[4]))
	},
	631: func(c *Call, a *arguments) {
		c.hindexed(int(a[0]), ints{address(a[1]), 4}, ints{address(a[2]), 8}, c.datatype(handle(a[3])), need(a[4]))
	},
	632: func(c *Call, a *arguments) {
		c.structure(int(a[0]), ints{address(a[1]), 4}, ints{address(a[2]), 8}, address(a[3]), need(a[4]))
	},
	633: func(c *Call, a *arguments) {
		c.createFortranKeyval(commKind, address(a[0]), address(a[1]), address(a[2]), ints{need(a[3]), 4})
	},
	634: func(c *Call, a *arguments) {
		c.createFortranKeyval(typeKind, address(a[0]), address(a[1]), address(a[2]), ints{need(a[3]), 4})
	},
	635: func(c *Call, a *arguments) {
		c.createFortranKeyval(winKind, address(a[0]), address(a[1]), address(a[2]), ints{need(a[3]), 4})
	},
	636: func(c *Call, a *arguments) { c.setIntegerAttr(c.comm(handle(a[0])), int(a[1]), int(a[2])) },
	637: func(c *Call, a *arguments) { c.setIntegerAttr(c.datatype(handle(a[0])), int(a[1]), int(a[2])) },
	638: func(c *Call, a *arguments) { c.setIntegerAttr(c.window(handle(a[0])), int(a[1]), int(a[2])) },
	639: func(c *Call, a *arguments) {
		c.getCommAttr(c.comm(handle(a[0])), int(a[1]), need(a[2]), ints{need(a[3]), 4})
	},
	640: func(c *Call, a *arguments) {
		c.getAttr(c.datatype(handle(a[0])), int(a[1]), need(a[2]), ints{need(a[3]), 4})
	},
	641: func(c *Call, a *arguments) {
		c.getWinAttr(c.window(handle(a[0])), int(a[1]), need(a[2]), ints{need(a[3]), 4})
	},
	642: func(c *Call, a *arguments) { c.countPeers(handle(a[0]), need(a[1])) },
	643: func(c *Call, a *arguments) {
		c.sectionType(address(a[0]), int(a[1]), int(a[2]), handle(a[3]), int(a[4]), need(a[5]))
	},
	644: func(c *Call, a *arguments) { c.boundCopy(address(a[0]), int(a[1])) },
	645: func(c *Call, a *arguments) { c.watch(c.request(handle(a[0])), address(a[1]), address(a[2])) },
	646: func(c *Call, a *arguments) { c.refuseBuffer(int(a[0]), need(a[1]).text(), need(a[2]).text()) },
	647: func(c *Call, a *arguments) { c.initTools(int(a[0]), ints{need(a[1]), 4}) },
	648: func(c *Call, a *arguments) { c.finalizeTools() },
	649: func(c *Call, a *arguments) { c.countTools(len(variables), ints{need(a[0]), 4}) },
	650: func(c *Call, a *arguments) { c.findVariable(need(a[0]).text(), ints{need(a[1]), 4}) },
	651: func(c *Call, a *arguments) {
		c.describeVariable(int(a[0]), label{address(a[1]), ints{address(a[2]), 4}}, ints{address(a[3]), 4}, address(a[4]), address(a[5]), label{address(a[6]), ints{address(a[7]), 4}}, ints{address(a[8]), 4}, ints{address(a[9]), 4})
	},
	652: func(c *Call, a *arguments) { c.openVariable(int(a[0]), need(a[2]), ints{need(a[3]), 4}) },
	653: func(c *Call, a *arguments) { c.closeVariable(need(a[0])) },
	654: func(c *Call, a *arguments) { c.readVariable(handle(a[0]), need(a[1])) },
	655: func(c *Call, a *arguments) { c.writeVariable(handle(a[0]), address(a[1])) },
	656: func(c *Call, a *arguments) { c.countTools(1, ints{need(a[0]), 4}) },
	657: func(c *Call, a *arguments) { c.countTools(0, ints{need(a[0]), 4}) },
	658: func(c *Call, a *arguments) { c.findCategory(need(a[0]).text(), ints{need(a[1]), 4}) },
	659: func(c *Call, a *arguments) {
		c.describeCategory(int(a[0]), label{address(a[1]), ints{address(a[2]), 4}}, label{address(a[3]), ints{address(a[4]), 4}}, ints{address(a[5]), 4}, ints{address(a[6]), 4}, ints{address(a[7]), 4})
	},
	660: func(c *Call, a *arguments) { c.countEvents(int(a[0]), ints{need(a[1]), 4}) },
	661: func(c *Call, a *arguments) {
		c.listCategory(len(variables), int(a[0]), int(a[1]), ints{address(a[2]), 4})
	},
	662: func(c *Call, a *arguments) { c.listCategory(len(pvars), int(a[0]), int(a[1]), ints{address(a[2]), 4}) },
	663: func(c *Call, a *arguments) { c.listCategory(0, int(a[0]), int(a[1]), ints{address(a[2]), 4}) },
	664: func(c *Call, a *arguments) { c.listCategory(0, int(a[0]), int(a[1]), ints{address(a[2]), 4}) },
	665: func(c *Call, a *arguments) { c.countTools(len(pvars), ints{need(a[0]), 4}) },
	666: func(c *Call, a *arguments) { c.countTools(0, ints{need(a[0]), 4}) },
	667: func(c *Call, a *arguments) { c.countTools(0, ints{need(a[0]), 4}) },
	668: func(c *Call, a *arguments) { c.openPvarSession(need(a[0])) },
	669: func(c *Call, a *arguments) { c.closePvarSession(need(a[0])) },
	670: func(c *Call, a *arguments) { c.switchPvars(true, handle(a[0]), handle(a[1])) },
	671: func(c *Call, a *arguments) { c.switchPvars(false, handle(a[0]), handle(a[1])) },
	672: func(c *Call, a *arguments) { c.resetPvars(handle(a[0]), handle(a[1])) },
	673: func(c *Call, a *arguments) { c.readPvar(false, handle(a[0]), handle(a[1]), need(a[2])) },
	674: func(c *Call, a *arguments) { c.readPvar(true, handle(a[0]), handle(a[1]), need(a[2])) },
	675: func(c *Call, a *arguments) { c.writePvar(handle(a[0]), handle(a[1]), address(a[2])) },
	676: func(c *Call, a *arguments) { c.closePvar(handle(a[0]), need(a[1])) },
	677: func(c *Call, a *arguments) { c.openPvar(handle(a[0]), int(a[1]), need(a[3]), ints{need(a[4]), 4}) },
	678: func(c *Call, a *arguments) { c.findPvar(need(a[0]).text(), int(a[1]), ints{need(a[2]), 4}) },
	679: func(c *Call, a *arguments) {
		c.describePvar(int(a[0]), label{address(a[1]), ints{address(a[2]), 4}}, ints{address(a[3]), 4}, ints{address(a[4]), 4}, address(a[5]), address(a[6]), label{address(a[7]), ints{address(a[8]), 4}}, ints{address(a[9]), 4}, ints{address(a[10]), 4}, ints{address(a[11]), 4}, ints{address(a[12]), 4})
	},
	680: func(c *Call, a *arguments) { c.noSuch(mpiTErrInvalidHandle) },
	681: func(c *Call, a *arguments) { c.noSuch(mpiTErrInvalidHandle) },
	682: func(c *Call, a *arguments) { c.noSuch(mpiTErrInvalidIndex) },
	683: func(c *Call, a *arguments) { c.noSuch(mpiTErrInvalidIndex) },
	684: func(c *Call, a *arguments) { c.noSuch(mpiTErrInvalidName) },
	685: func(c *Call, a *arguments) { c.noSuch(mpiTErrInvalidIndex) },
	686: func(c *Call, a *arguments) { c.noSuch(mpiTErrInvalidIndex) },
	687: func(c *Call, a *arguments) { c.noSuch(mpiTErrInvalidHandle) },
	688: func(c *Call, a *arguments) { c.noSuch(mpiTErrInvalidHandle) },
	689: func(c *Call, a *arguments) { c.noSuch(mpiTErrInvalidHandle) },
	690: func(c *Call, a *arguments) { c.noSuch(mpiTErrInvalidHandle) },
	691: func(c *Call, a *arguments) { c.noSuch(mpiTErrInvalidHandle) },
	692: func(c *Call, a *arguments) { c.noSuch(mpiTErrInvalidHandle) },
	693: func(c *Call, a *arguments) { c.noSuch(mpiTErrInvalidHandle) },
	694: func(c *Call, a *arguments) { c.noSuch(mpiTErrInvalidHandle) },
	695: func(c *Call, a *arguments) { c.noSuch(mpiTErrInvalidHandle) },
	696: func(c *Call, a *arguments) { c.noSuch(mpiTErrInvalidHandle) },
	697: func(c *Call, a *arguments) { c.noSuch(mpiTErrInvalidHandle) },
	698: func(*Call, *arguments) { callingThread().giveSigns() },
	699: func(c *Call, a *arguments) { c.refuseFor(address(a[1]), int(a[2]), address(a[3])) },
}
