// Code generated from cmd/libmpi/gen/abi.txt. DO NOT EDIT.

#include "polls.h"

const uintptr_t tutti_abort_number = 437, tutti_finalize_number = 432, tutti_signs_number = 698, tutti_refusal_number = 699;
#pragma weak MPI_Send = PMPI_Send
int PMPI_Send(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) { return ENTER(0, W(buf), W(count), W(type), W(dest), W(tag), W(comm)); }
#pragma weak MPI_Send_c = PMPI_Send_c
int PMPI_Send_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) { return ENTER(1, W(buf), W(count), W(type), W(dest), W(tag), W(comm)); }
#pragma weak MPI_Isend = PMPI_Isend
int PMPI_Isend(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(2, W(buf), W(count), W(type), W(dest), W(tag), W(comm), W(request)); }
#pragma weak MPI_Isend_c = PMPI_Isend_c
int PMPI_Isend_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(3, W(buf), W(count), W(type), W(dest), W(tag), W(comm), W(request)); }
#pragma weak MPI_Send_init = PMPI_Send_init
int PMPI_Send_init(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(4, W(buf), W(count), W(type), W(dest), W(tag), W(comm), W(request)); }
#pragma weak MPI_Send_init_c = PMPI_Send_init_c
int PMPI_Send_init_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(5, W(buf), W(count), W(type), W(dest), W(tag), W(comm), W(request)); }
#pragma weak MPI_Ssend = PMPI_Ssend
int PMPI_Ssend(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) { return ENTER(6, W(buf), W(count), W(type), W(dest), W(tag), W(comm)); }
#pragma weak MPI_Ssend_c = PMPI_Ssend_c
int PMPI_Ssend_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) { return ENTER(7, W(buf), W(count), W(type), W(dest), W(tag), W(comm)); }
#pragma weak MPI_Issend = PMPI_Issend
int PMPI_Issend(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(8, W(buf), W(count), W(type), W(dest), W(tag), W(comm), W(request)); }
#pragma weak MPI_Issend_c = PMPI_Issend_c
int PMPI_Issend_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(9, W(buf), W(count), W(type), W(dest), W(tag), W(comm), W(request)); }
#pragma weak MPI_Ssend_init = PMPI_Ssend_init
int PMPI_Ssend_init(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(10, W(buf), W(count), W(type), W(dest), W(tag), W(comm), W(request)); }
#pragma weak MPI_Ssend_init_c = PMPI_Ssend_init_c
int PMPI_Ssend_init_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(11, W(buf), W(count), W(type), W(dest), W(tag), W(comm), W(request)); }
#pragma weak MPI_Bsend = PMPI_Bsend
int PMPI_Bsend(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) { return ENTER(12, W(buf), W(count), W(type), W(dest), W(tag), W(comm)); }
#pragma weak MPI_Bsend_c = PMPI_Bsend_c
int PMPI_Bsend_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) { return ENTER(13, W(buf), W(count), W(type), W(dest), W(tag), W(comm)); }
#pragma weak MPI_Ibsend = PMPI_Ibsend
int PMPI_Ibsend(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(14, W(buf), W(count), W(type), W(dest), W(tag), W(comm), W(request)); }
#pragma weak MPI_Ibsend_c = PMPI_Ibsend_c
int PMPI_Ibsend_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(15, W(buf), W(count), W(type), W(dest), W(tag), W(comm), W(request)); }
#pragma weak MPI_Bsend_init = PMPI_Bsend_init
int PMPI_Bsend_init(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(16, W(buf), W(count), W(type), W(dest), W(tag), W(comm), W(request)); }
#pragma weak MPI_Bsend_init_c = PMPI_Bsend_init_c
int PMPI_Bsend_init_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(17, W(buf), W(count), W(type), W(dest), W(tag), W(comm), W(request)); }
#pragma weak MPI_Rsend = PMPI_Rsend
int PMPI_Rsend(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) { return ENTER(18, W(buf), W(count), W(type), W(dest), W(tag), W(comm)); }
#pragma weak MPI_Rsend_c = PMPI_Rsend_c
int PMPI_Rsend_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) { return ENTER(19, W(buf), W(count), W(type), W(dest), W(tag), W(comm)); }
#pragma weak MPI_Irsend = PMPI_Irsend
int PMPI_Irsend(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(20, W(buf), W(count), W(type), W(dest), W(tag), W(comm), W(request)); }
#pragma weak MPI_Irsend_c = PMPI_Irsend_c
int PMPI_Irsend_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(21, W(buf), W(count), W(type), W(dest), W(tag), W(comm), W(request)); }
#pragma weak MPI_Rsend_init = PMPI_Rsend_init
int PMPI_Rsend_init(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(22, W(buf), W(count), W(type), W(dest), W(tag), W(comm), W(request)); }
#pragma weak MPI_Rsend_init_c = PMPI_Rsend_init_c
int PMPI_Rsend_init_c(const void *buf, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(23, W(buf), W(count), W(type), W(dest), W(tag), W(comm), W(request)); }
#pragma weak MPI_Recv = PMPI_Recv
int PMPI_Recv(void *buf, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Status *status) { return ENTER(24, W(buf), W(count), W(type), W(source), W(tag), W(comm), W(status)); }
#pragma weak MPI_Recv_c = PMPI_Recv_c
int PMPI_Recv_c(void *buf, MPI_Count count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Status *status) { return ENTER(25, W(buf), W(count), W(type), W(source), W(tag), W(comm), W(status)); }
#pragma weak MPI_Irecv = PMPI_Irecv
int PMPI_Irecv(void *buf, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(26, W(buf), W(count), W(type), W(source), W(tag), W(comm), W(request)); }
#pragma weak MPI_Irecv_c = PMPI_Irecv_c
int PMPI_Irecv_c(void *buf, MPI_Count count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(27, W(buf), W(count), W(type), W(source), W(tag), W(comm), W(request)); }
#pragma weak MPI_Recv_init = PMPI_Recv_init
int PMPI_Recv_init(void *buf, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(28, W(buf), W(count), W(type), W(source), W(tag), W(comm), W(request)); }
#pragma weak MPI_Recv_init_c = PMPI_Recv_init_c
int PMPI_Recv_init_c(void *buf, MPI_Count count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Request *request) { return ENTER(29, W(buf), W(count), W(type), W(source), W(tag), W(comm), W(request)); }
#pragma weak MPI_Sendrecv = PMPI_Sendrecv
int PMPI_Sendrecv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, int dest, int sendtag, void *recvbuf, int recvcount, MPI_Datatype recvtype, int source, int recvtag, MPI_Comm comm, MPI_Status *status) { return ENTER(30, W(sendbuf), W(sendcount), W(sendtype), W(dest), W(sendtag), W(recvbuf), W(recvcount), W(recvtype), W(source), W(recvtag), W(comm), W(status)); }
#pragma weak MPI_Sendrecv_c = PMPI_Sendrecv_c
int PMPI_Sendrecv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, int dest, int sendtag, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int source, int recvtag, MPI_Comm comm, MPI_Status *status) { return ENTER(31, W(sendbuf), W(sendcount), W(sendtype), W(dest), W(sendtag), W(recvbuf), W(recvcount), W(recvtype), W(source), W(recvtag), W(comm), W(status)); }
#pragma weak MPI_Isendrecv = PMPI_Isendrecv
int PMPI_Isendrecv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, int dest, int sendtag, void *recvbuf, int recvcount, MPI_Datatype recvtype, int source, int recvtag, MPI_Comm comm, MPI_Request *request) { return ENTER(32, W(sendbuf), W(sendcount), W(sendtype), W(dest), W(sendtag), W(recvbuf), W(recvcount), W(recvtype), W(source), W(recvtag), W(comm), W(request)); }
#pragma weak MPI_Isendrecv_c = PMPI_Isendrecv_c
int PMPI_Isendrecv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, int dest, int sendtag, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int source, int recvtag, MPI_Comm comm, MPI_Request *request) { return ENTER(33, W(sendbuf), W(sendcount), W(sendtype), W(dest), W(sendtag), W(recvbuf), W(recvcount), W(recvtype), W(source), W(recvtag), W(comm), W(request)); }
#pragma weak MPI_Sendrecv_replace = PMPI_Sendrecv_replace
int PMPI_Sendrecv_replace(void *buf, int count, MPI_Datatype type, int dest, int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Status *status) { return ENTER(34, W(buf), W(count), W(type), W(dest), W(sendtag), W(source), W(recvtag), W(comm), W(status)); }
#pragma weak MPI_Sendrecv_replace_c = PMPI_Sendrecv_replace_c
int PMPI_Sendrecv_replace_c(void *buf, MPI_Count count, MPI_Datatype type, int dest, int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Status *status) { return ENTER(35, W(buf), W(count), W(type), W(dest), W(sendtag), W(source), W(recvtag), W(comm), W(status)); }
#pragma weak MPI_Isendrecv_replace = PMPI_Isendrecv_replace
int PMPI_Isendrecv_replace(void *buf, int count, MPI_Datatype type, int dest, int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Request *request) { return ENTER(36, W(buf), W(count), W(type), W(dest), W(sendtag), W(source), W(recvtag), W(comm), W(request)); }
#pragma weak MPI_Isendrecv_replace_c = PMPI_Isendrecv_replace_c
int PMPI_Isendrecv_replace_c(void *buf, MPI_Count count, MPI_Datatype type, int dest, int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Request *request) { return ENTER(37, W(buf), W(count), W(type), W(dest), W(sendtag), W(source), W(recvtag), W(comm), W(request)); }
#pragma weak MPI_Probe = PMPI_Probe
int PMPI_Probe(int source, int tag, MPI_Comm comm, MPI_Status *status) { return ENTER(38, W(source), W(tag), W(comm), W(status)); }
#pragma weak MPI_Iprobe = PMPI_Iprobe
int PMPI_Iprobe(int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status) { return answer_Iprobe(source, tag, comm, flag, status) ? MPI_SUCCESS : polled(ENTER(39, W(source), W(tag), W(comm), W(flag), W(status)), flag); }
#pragma weak MPI_Mprobe = PMPI_Mprobe
int PMPI_Mprobe(int source, int tag, MPI_Comm comm, MPI_Message *message, MPI_Status *status) { return ENTER(40, W(source), W(tag), W(comm), W(message), W(status)); }
#pragma weak MPI_Improbe = PMPI_Improbe
int PMPI_Improbe(int source, int tag, MPI_Comm comm, int *flag, MPI_Message *message, MPI_Status *status) { return answer_Improbe(source, tag, comm, flag, message, status) ? MPI_SUCCESS : polled(ENTER(41, W(source), W(tag), W(comm), W(flag), W(message), W(status)), flag); }
#pragma weak MPI_Mrecv = PMPI_Mrecv
int PMPI_Mrecv(void *buf, int count, MPI_Datatype type, MPI_Message *message, MPI_Status *status) { return ENTER(42, W(buf), W(count), W(type), W(message), W(status)); }
#pragma weak MPI_Mrecv_c = PMPI_Mrecv_c
int PMPI_Mrecv_c(void *buf, MPI_Count count, MPI_Datatype type, MPI_Message *message, MPI_Status *status) { return ENTER(43, W(buf), W(count), W(type), W(message), W(status)); }
#pragma weak MPI_Imrecv = PMPI_Imrecv
int PMPI_Imrecv(void *buf, int count, MPI_Datatype type, MPI_Message *message, MPI_Request *request) { return ENTER(44, W(buf), W(count), W(type), W(message), W(request)); }
#pragma weak MPI_Imrecv_c = PMPI_Imrecv_c
int PMPI_Imrecv_c(void *buf, MPI_Count count, MPI_Datatype type, MPI_Message *message, MPI_Request *request) { return ENTER(45, W(buf), W(count), W(type), W(message), W(request)); }
#pragma weak MPI_Psend_init = PMPI_Psend_init
int PMPI_Psend_init(const void *buf, int partitions, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(46, W(buf), W(partitions), W(count), W(type), W(dest), W(tag), W(comm), W(info), W(request)); }
#pragma weak MPI_Psend_init_c = PMPI_Psend_init_c
int PMPI_Psend_init_c(const void *buf, int partitions, MPI_Count count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(47, W(buf), W(partitions), W(count), W(type), W(dest), W(tag), W(comm), W(info), W(request)); }
#pragma weak MPI_Precv_init = PMPI_Precv_init
int PMPI_Precv_init(void *buf, int partitions, MPI_Count count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(48, W(buf), W(partitions), W(count), W(type), W(source), W(tag), W(comm), W(info), W(request)); }
#pragma weak MPI_Precv_init_c = PMPI_Precv_init_c
int PMPI_Precv_init_c(void *buf, int partitions, MPI_Count count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(49, W(buf), W(partitions), W(count), W(type), W(source), W(tag), W(comm), W(info), W(request)); }
#pragma weak MPI_Pready = PMPI_Pready
int PMPI_Pready(int partition, MPI_Request request) { return ENTER(50, W(partition), W(request)); }
#pragma weak MPI_Pready_range = PMPI_Pready_range
int PMPI_Pready_range(int low, int high, MPI_Request request) { return ENTER(51, W(low), W(high), W(request)); }
#pragma weak MPI_Pready_list = PMPI_Pready_list
int PMPI_Pready_list(int length, const int partitions[], MPI_Request request) { return ENTER(52, W(length), W(partitions), W(request)); }
#pragma weak MPI_Parrived = PMPI_Parrived
int PMPI_Parrived(MPI_Request request, int partition, int *flag) { return ENTER(53, W(request), W(partition), W(flag)); }
#pragma weak MPI_Buffer_attach = PMPI_Buffer_attach
int PMPI_Buffer_attach(void *buffer, int size) { return ENTER(54, W(buffer), W(size)); }
#pragma weak MPI_Buffer_attach_c = PMPI_Buffer_attach_c
int PMPI_Buffer_attach_c(void *buffer, MPI_Count size) { return ENTER(55, W(buffer), W(size)); }
#pragma weak MPI_Buffer_detach = PMPI_Buffer_detach
int PMPI_Buffer_detach(void *buffer, int *size) { return ENTER(56, W(buffer), W(size)); }
#pragma weak MPI_Buffer_detach_c = PMPI_Buffer_detach_c
int PMPI_Buffer_detach_c(void *buffer, MPI_Count *size) { return ENTER(57, W(buffer), W(size)); }
#pragma weak MPI_Buffer_flush = PMPI_Buffer_flush
int PMPI_Buffer_flush(void) { return ENTER(58, 0); }
#pragma weak MPI_Buffer_iflush = PMPI_Buffer_iflush
int PMPI_Buffer_iflush(MPI_Request *request) { return ENTER(59, W(request)); }
#pragma weak MPI_Comm_attach_buffer = PMPI_Comm_attach_buffer
int PMPI_Comm_attach_buffer(MPI_Comm comm, void *buffer, int size) { return ENTER(60, W(comm), W(buffer), W(size)); }
#pragma weak MPI_Comm_attach_buffer_c = PMPI_Comm_attach_buffer_c
int PMPI_Comm_attach_buffer_c(MPI_Comm comm, void *buffer, MPI_Count size) { return ENTER(61, W(comm), W(buffer), W(size)); }
#pragma weak MPI_Comm_detach_buffer = PMPI_Comm_detach_buffer
int PMPI_Comm_detach_buffer(MPI_Comm comm, void *buffer, int *size) { return ENTER(62, W(comm), W(buffer), W(size)); }
#pragma weak MPI_Comm_detach_buffer_c = PMPI_Comm_detach_buffer_c
int PMPI_Comm_detach_buffer_c(MPI_Comm comm, void *buffer, MPI_Count *size) { return ENTER(63, W(comm), W(buffer), W(size)); }
#pragma weak MPI_Comm_flush_buffer = PMPI_Comm_flush_buffer
int PMPI_Comm_flush_buffer(MPI_Comm comm) { return ENTER(64, W(comm)); }
#pragma weak MPI_Comm_iflush_buffer = PMPI_Comm_iflush_buffer
int PMPI_Comm_iflush_buffer(MPI_Comm comm, MPI_Request *request) { return ENTER(65, W(comm), W(request)); }
#pragma weak MPI_Session_attach_buffer = PMPI_Session_attach_buffer
int PMPI_Session_attach_buffer(MPI_Session session, void *buffer, int size) { return ENTER(66, W(session), W(buffer), W(size)); }
#pragma weak MPI_Session_attach_buffer_c = PMPI_Session_attach_buffer_c
int PMPI_Session_attach_buffer_c(MPI_Session session, void *buffer, MPI_Count size) { return ENTER(67, W(session), W(buffer), W(size)); }
#pragma weak MPI_Session_detach_buffer = PMPI_Session_detach_buffer
int PMPI_Session_detach_buffer(MPI_Session session, void *buffer, int *size) { return ENTER(68, W(session), W(buffer), W(size)); }
#pragma weak MPI_Session_detach_buffer_c = PMPI_Session_detach_buffer_c
int PMPI_Session_detach_buffer_c(MPI_Session session, void *buffer, MPI_Count *size) { return ENTER(69, W(session), W(buffer), W(size)); }
#pragma weak MPI_Session_flush_buffer = PMPI_Session_flush_buffer
int PMPI_Session_flush_buffer(MPI_Session session) { return ENTER(70, W(session)); }
#pragma weak MPI_Session_iflush_buffer = PMPI_Session_iflush_buffer
int PMPI_Session_iflush_buffer(MPI_Session session, MPI_Request *request) { return ENTER(71, W(session), W(request)); }
#pragma weak MPI_Wait = PMPI_Wait
int PMPI_Wait(MPI_Request *request, MPI_Status *status) { return answer_Wait(request, status) ? MPI_SUCCESS : ENTER(72, W(request), W(status)); }
#pragma weak MPI_Test = PMPI_Test
int PMPI_Test(MPI_Request *request, int *flag, MPI_Status *status) { return answer_Test(request, flag, status) ? MPI_SUCCESS : polled(ENTER(73, W(request), W(flag), W(status)), flag); }
#pragma weak MPI_Request_get_status = PMPI_Request_get_status
int PMPI_Request_get_status(MPI_Request request, int *flag, MPI_Status *status) { return ENTER(74, W(request), W(flag), W(status)); }
#pragma weak MPI_Waitall = PMPI_Waitall
int PMPI_Waitall(int count, MPI_Request requests[], MPI_Status *statuses) { return ENTER(75, W(count), W(requests), W(statuses)); }
#pragma weak MPI_Testall = PMPI_Testall
int PMPI_Testall(int count, MPI_Request requests[], int *flag, MPI_Status *statuses) { return answer_Testall(count, requests, flag, statuses) ? MPI_SUCCESS : polled(ENTER(76, W(count), W(requests), W(flag), W(statuses)), flag); }
#pragma weak MPI_Request_get_status_all = PMPI_Request_get_status_all
int PMPI_Request_get_status_all(int count, const MPI_Request requests[], int *flag, MPI_Status *statuses) { return ENTER(77, W(count), W(requests), W(flag), W(statuses)); }
#pragma weak MPI_Waitany = PMPI_Waitany
int PMPI_Waitany(int count, MPI_Request requests[], int *indx, MPI_Status *status) { return ENTER(78, W(count), W(requests), W(indx), W(status)); }
#pragma weak MPI_Testany = PMPI_Testany
int PMPI_Testany(int count, MPI_Request requests[], int *indx, int *flag, MPI_Status *status) { return answer_Testany(count, requests, indx, flag, status) ? MPI_SUCCESS : polled(ENTER(79, W(count), W(requests), W(indx), W(flag), W(status)), flag); }
#pragma weak MPI_Request_get_status_any = PMPI_Request_get_status_any
int PMPI_Request_get_status_any(int count, const MPI_Request requests[], int *indx, int *flag, MPI_Status *status) { return ENTER(80, W(count), W(requests), W(indx), W(flag), W(status)); }
#pragma weak MPI_Waitsome = PMPI_Waitsome
int PMPI_Waitsome(int count, MPI_Request requests[], int *outcount, int indices[], MPI_Status *statuses) { return ENTER(81, W(count), W(requests), W(outcount), W(indices), W(statuses)); }
#pragma weak MPI_Testsome = PMPI_Testsome
int PMPI_Testsome(int count, MPI_Request requests[], int *outcount, int indices[], MPI_Status *statuses) { return answer_Testsome(count, requests, outcount, indices, statuses) ? MPI_SUCCESS : polled(ENTER(82, W(count), W(requests), W(outcount), W(indices), W(statuses)), outcount); }
#pragma weak MPI_Request_get_status_some = PMPI_Request_get_status_some
int PMPI_Request_get_status_some(int count, const MPI_Request requests[], int *outcount, int indices[], MPI_Status *statuses) { return ENTER(83, W(count), W(requests), W(outcount), W(indices), W(statuses)); }
#pragma weak MPI_Cancel = PMPI_Cancel
int PMPI_Cancel(MPI_Request *request) { return ENTER(84, W(request)); }
#pragma weak MPI_Request_free = PMPI_Request_free
int PMPI_Request_free(MPI_Request *request) { return ENTER(85, W(request)); }
#pragma weak MPI_Start = PMPI_Start
int PMPI_Start(MPI_Request *request) { return ENTER(86, W(request)); }
#pragma weak MPI_Startall = PMPI_Startall
int PMPI_Startall(int count, MPI_Request requests[]) { return ENTER(87, W(count), W(requests)); }
#pragma weak MPI_Grequest_start = PMPI_Grequest_start
int PMPI_Grequest_start(MPI_Grequest_query_function *grequest_query_function, MPI_Grequest_free_function *grequest_free_function, MPI_Grequest_cancel_function *grequest_cancel_function, void *state, MPI_Request *request) { return ENTER(88, W(grequest_query_function), W(grequest_free_function), W(grequest_cancel_function), W(state), W(request)); }
#pragma weak MPI_Grequest_complete = PMPI_Grequest_complete
int PMPI_Grequest_complete(MPI_Request request) { return ENTER(89, W(request)); }
#pragma weak MPI_Get_count = PMPI_Get_count
int PMPI_Get_count(const MPI_Status *status, MPI_Datatype type, int *count) { return ENTER(90, W(status), W(type), W(count)); }
#pragma weak MPI_Get_count_c = PMPI_Get_count_c
int PMPI_Get_count_c(const MPI_Status *status, MPI_Datatype type, MPI_Count *count) { return ENTER(91, W(status), W(type), W(count)); }
#pragma weak MPI_Get_elements = PMPI_Get_elements
int PMPI_Get_elements(const MPI_Status *status, MPI_Datatype type, int *count) { return ENTER(92, W(status), W(type), W(count)); }
#pragma weak MPI_Get_elements_c = PMPI_Get_elements_c
int PMPI_Get_elements_c(const MPI_Status *status, MPI_Datatype type, MPI_Count *count) { return ENTER(93, W(status), W(type), W(count)); }
#pragma weak MPI_Get_elements_x = PMPI_Get_elements_x
int PMPI_Get_elements_x(const MPI_Status *status, MPI_Datatype type, MPI_Count *count) { return ENTER(94, W(status), W(type), W(count)); }
#pragma weak MPI_Status_set_elements = PMPI_Status_set_elements
int PMPI_Status_set_elements(MPI_Status *status, MPI_Datatype type, int count) { return ENTER(95, W(status), W(type), W(count)); }
#pragma weak MPI_Status_set_elements_c = PMPI_Status_set_elements_c
int PMPI_Status_set_elements_c(MPI_Status *status, MPI_Datatype type, MPI_Count count) { return ENTER(96, W(status), W(type), W(count)); }
#pragma weak MPI_Status_set_elements_x = PMPI_Status_set_elements_x
int PMPI_Status_set_elements_x(MPI_Status *status, MPI_Datatype type, MPI_Count count) { return ENTER(97, W(status), W(type), W(count)); }
#pragma weak MPI_Test_cancelled = PMPI_Test_cancelled
int PMPI_Test_cancelled(const MPI_Status *status, int *flag) { return ENTER(98, W(status), W(flag)); }
#pragma weak MPI_Status_get_source = PMPI_Status_get_source
int PMPI_Status_get_source(const MPI_Status *status, int *source) { return ENTER(99, W(status), W(source)); }
#pragma weak MPI_Status_get_tag = PMPI_Status_get_tag
int PMPI_Status_get_tag(const MPI_Status *status, int *tag) { return ENTER(100, W(status), W(tag)); }
#pragma weak MPI_Status_get_error = PMPI_Status_get_error
int PMPI_Status_get_error(const MPI_Status *status, int *error) { return ENTER(101, W(status), W(error)); }
#pragma weak MPI_Status_set_cancelled = PMPI_Status_set_cancelled
int PMPI_Status_set_cancelled(MPI_Status *status, int flag) { return ENTER(102, W(status), W(flag)); }
#pragma weak MPI_Status_set_source = PMPI_Status_set_source
int PMPI_Status_set_source(MPI_Status *status, int source) { return ENTER(103, W(status), W(source)); }
#pragma weak MPI_Status_set_tag = PMPI_Status_set_tag
int PMPI_Status_set_tag(MPI_Status *status, int tag) { return ENTER(104, W(status), W(tag)); }
#pragma weak MPI_Status_set_error = PMPI_Status_set_error
int PMPI_Status_set_error(MPI_Status *status, int error) { return ENTER(105, W(status), W(error)); }
#pragma weak MPI_Type_contiguous = PMPI_Type_contiguous
int PMPI_Type_contiguous(int count, MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(106, W(count), W(type), W(newtype)); }
#pragma weak MPI_Type_contiguous_c = PMPI_Type_contiguous_c
int PMPI_Type_contiguous_c(MPI_Count count, MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(107, W(count), W(type), W(newtype)); }
#pragma weak MPI_Type_vector = PMPI_Type_vector
int PMPI_Type_vector(int count, int blocklength, int stride, MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(108, W(count), W(blocklength), W(stride), W(type), W(newtype)); }
#pragma weak MPI_Type_vector_c = PMPI_Type_vector_c
int PMPI_Type_vector_c(MPI_Count count, MPI_Count blocklength, MPI_Count stride, MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(109, W(count), W(blocklength), W(stride), W(type), W(newtype)); }
#pragma weak MPI_Type_create_hvector = PMPI_Type_create_hvector
int PMPI_Type_create_hvector(int count, int blocklength, MPI_Aint stride, MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(110, W(count), W(blocklength), W(stride), W(type), W(newtype)); }
#pragma weak MPI_Type_create_hvector_c = PMPI_Type_create_hvector_c
int PMPI_Type_create_hvector_c(MPI_Count count, MPI_Count blocklength, MPI_Count stride, MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(111, W(count), W(blocklength), W(stride), W(type), W(newtype)); }
#pragma weak MPI_Type_indexed = PMPI_Type_indexed
int PMPI_Type_indexed(int count, const int blocklengths[], const int displacements[], MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(112, W(count), W(blocklengths), W(displacements), W(type), W(newtype)); }
#pragma weak MPI_Type_indexed_c = PMPI_Type_indexed_c
int PMPI_Type_indexed_c(MPI_Count count, const MPI_Count blocklengths[], const MPI_Count displacements[], MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(113, W(count), W(blocklengths), W(displacements), W(type), W(newtype)); }
#pragma weak MPI_Type_create_hindexed = PMPI_Type_create_hindexed
int PMPI_Type_create_hindexed(int count, const int blocklengths[], const MPI_Aint displacements[], MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(114, W(count), W(blocklengths), W(displacements), W(type), W(newtype)); }
#pragma weak MPI_Type_create_hindexed_c = PMPI_Type_create_hindexed_c
int PMPI_Type_create_hindexed_c(MPI_Count count, const MPI_Count blocklengths[], const MPI_Count displacements[], MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(115, W(count), W(blocklengths), W(displacements), W(type), W(newtype)); }
#pragma weak MPI_Type_create_indexed_block = PMPI_Type_create_indexed_block
int PMPI_Type_create_indexed_block(int count, int blocklength, const int displacements[], MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(116, W(count), W(blocklength), W(displacements), W(type), W(newtype)); }
#pragma weak MPI_Type_create_indexed_block_c = PMPI_Type_create_indexed_block_c
int PMPI_Type_create_indexed_block_c(MPI_Count count, MPI_Count blocklength, const MPI_Count displacements[], MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(117, W(count), W(blocklength), W(displacements), W(type), W(newtype)); }
#pragma weak MPI_Type_create_hindexed_block = PMPI_Type_create_hindexed_block
int PMPI_Type_create_hindexed_block(int count, int blocklength, const MPI_Aint displacements[], MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(118, W(count), W(blocklength), W(displacements), W(type), W(newtype)); }
#pragma weak MPI_Type_create_hindexed_block_c = PMPI_Type_create_hindexed_block_c
int PMPI_Type_create_hindexed_block_c(MPI_Count count, MPI_Count blocklength, const MPI_Count displacements[], MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(119, W(count), W(blocklength), W(displacements), W(type), W(newtype)); }
#pragma weak MPI_Type_create_struct = PMPI_Type_create_struct
int PMPI_Type_create_struct(int count, const int blocklengths[], const MPI_Aint displacements[], const MPI_Datatype types[], MPI_Datatype *newtype) { return ENTER(120, W(count), W(blocklengths), W(displacements), W(types), W(newtype)); }
#pragma weak MPI_Type_create_struct_c = PMPI_Type_create_struct_c
int PMPI_Type_create_struct_c(MPI_Count count, const MPI_Count blocklengths[], const MPI_Count displacements[], const MPI_Datatype types[], MPI_Datatype *newtype) { return ENTER(121, W(count), W(blocklengths), W(displacements), W(types), W(newtype)); }
#pragma weak MPI_Type_create_subarray = PMPI_Type_create_subarray
int PMPI_Type_create_subarray(int ndims, const int sizes[], const int subsizes[], const int starts[], int order, MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(122, W(ndims), W(sizes), W(subsizes), W(starts), W(order), W(type), W(newtype)); }
#pragma weak MPI_Type_create_subarray_c = PMPI_Type_create_subarray_c
int PMPI_Type_create_subarray_c(int ndims, const MPI_Count sizes[], const MPI_Count subsizes[], const MPI_Count starts[], int order, MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(123, W(ndims), W(sizes), W(subsizes), W(starts), W(order), W(type), W(newtype)); }
#pragma weak MPI_Type_create_darray = PMPI_Type_create_darray
int PMPI_Type_create_darray(int size, int rank, int ndims, const int gsizes[], const int distribs[], const int dargs[], const int psizes[], int order, MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(124, W(size), W(rank), W(ndims), W(gsizes), W(distribs), W(dargs), W(psizes), W(order), W(type), W(newtype)); }
#pragma weak MPI_Type_create_darray_c = PMPI_Type_create_darray_c
int PMPI_Type_create_darray_c(int size, int rank, int ndims, const MPI_Count gsizes[], const int distribs[], const int dargs[], const int psizes[], int order, MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(125, W(size), W(rank), W(ndims), W(gsizes), W(distribs), W(dargs), W(psizes), W(order), W(type), W(newtype)); }
#pragma weak MPI_Type_create_resized = PMPI_Type_create_resized
int PMPI_Type_create_resized(MPI_Datatype type, MPI_Aint lb, MPI_Aint extent, MPI_Datatype *newtype) { return ENTER(126, W(type), W(lb), W(extent), W(newtype)); }
#pragma weak MPI_Type_create_resized_c = PMPI_Type_create_resized_c
int PMPI_Type_create_resized_c(MPI_Datatype type, MPI_Count lb, MPI_Count extent, MPI_Datatype *newtype) { return ENTER(127, W(type), W(lb), W(extent), W(newtype)); }
#pragma weak MPI_Type_dup = PMPI_Type_dup
int PMPI_Type_dup(MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(128, W(type), W(newtype)); }
#pragma weak MPI_Type_create_f90_real = PMPI_Type_create_f90_real
int PMPI_Type_create_f90_real(int p, int r, MPI_Datatype *newtype) { return ENTER(129, W(p), W(r), W(newtype)); }
#pragma weak MPI_Type_create_f90_complex = PMPI_Type_create_f90_complex
int PMPI_Type_create_f90_complex(int p, int r, MPI_Datatype *newtype) { return ENTER(130, W(p), W(r), W(newtype)); }
#pragma weak MPI_Type_create_f90_integer = PMPI_Type_create_f90_integer
int PMPI_Type_create_f90_integer(int r, MPI_Datatype *newtype) { return ENTER(131, W(r), W(newtype)); }
#pragma weak MPI_Type_match_size = PMPI_Type_match_size
int PMPI_Type_match_size(int typeclass, int size, MPI_Datatype *type) { return ENTER(132, W(typeclass), W(size), W(type)); }
#pragma weak MPI_Type_get_value_index = PMPI_Type_get_value_index
int PMPI_Type_get_value_index(MPI_Datatype value, MPI_Datatype indx, MPI_Datatype *pair) { return ENTER(133, W(value), W(indx), W(pair)); }
#pragma weak MPI_Type_commit = PMPI_Type_commit
int PMPI_Type_commit(MPI_Datatype *type) { return ENTER(134, W(type)); }
#pragma weak MPI_Type_free = PMPI_Type_free
int PMPI_Type_free(MPI_Datatype *type) { return ENTER(135, W(type)); }
#pragma weak MPI_Type_size = PMPI_Type_size
int PMPI_Type_size(MPI_Datatype type, int *size) { return answer_Type_size(type, size) ? MPI_SUCCESS : ENTER(136, W(type), W(size)); }
#pragma weak MPI_Type_size_c = PMPI_Type_size_c
int PMPI_Type_size_c(MPI_Datatype type, MPI_Count *size) { return ENTER(137, W(type), W(size)); }
#pragma weak MPI_Type_size_x = PMPI_Type_size_x
int PMPI_Type_size_x(MPI_Datatype type, MPI_Count *size) { return ENTER(138, W(type), W(size)); }
#pragma weak MPI_Type_get_extent = PMPI_Type_get_extent
int PMPI_Type_get_extent(MPI_Datatype type, MPI_Aint *lb, MPI_Aint *extent) { return ENTER(139, W(type), W(lb), W(extent)); }
#pragma weak MPI_Type_get_extent_c = PMPI_Type_get_extent_c
int PMPI_Type_get_extent_c(MPI_Datatype type, MPI_Count *lb, MPI_Count *extent) { return ENTER(140, W(type), W(lb), W(extent)); }
#pragma weak MPI_Type_get_extent_x = PMPI_Type_get_extent_x
int PMPI_Type_get_extent_x(MPI_Datatype type, MPI_Count *lb, MPI_Count *extent) { return ENTER(141, W(type), W(lb), W(extent)); }
#pragma weak MPI_Type_get_true_extent = PMPI_Type_get_true_extent
int PMPI_Type_get_true_extent(MPI_Datatype type, MPI_Aint *lb, MPI_Aint *extent) { return ENTER(142, W(type), W(lb), W(extent)); }
#pragma weak MPI_Type_get_true_extent_c = PMPI_Type_get_true_extent_c
int PMPI_Type_get_true_extent_c(MPI_Datatype type, MPI_Count *lb, MPI_Count *extent) { return ENTER(143, W(type), W(lb), W(extent)); }
#pragma weak MPI_Type_get_true_extent_x = PMPI_Type_get_true_extent_x
int PMPI_Type_get_true_extent_x(MPI_Datatype type, MPI_Count *lb, MPI_Count *extent) { return ENTER(144, W(type), W(lb), W(extent)); }
#pragma weak MPI_Type_get_envelope = PMPI_Type_get_envelope
int PMPI_Type_get_envelope(MPI_Datatype type, int *integers, int *addresses, int *datatypes, int *combiner) { return ENTER(145, W(type), W(integers), W(addresses), W(datatypes), W(combiner)); }
#pragma weak MPI_Type_get_envelope_c = PMPI_Type_get_envelope_c
int PMPI_Type_get_envelope_c(MPI_Datatype type, MPI_Count *integers, MPI_Count *addresses, MPI_Count *counts, MPI_Count *datatypes, int *combiner) { return ENTER(146, W(type), W(integers), W(addresses), W(counts), W(datatypes), W(combiner)); }
#pragma weak MPI_Type_get_contents = PMPI_Type_get_contents
int PMPI_Type_get_contents(MPI_Datatype type, int max_integers, int max_addresses, int max_datatypes, int integers[], MPI_Aint addresses[], MPI_Datatype datatypes[]) { return ENTER(147, W(type), W(max_integers), W(max_addresses), W(max_datatypes), W(integers), W(addresses), W(datatypes)); }
#pragma weak MPI_Type_get_contents_c = PMPI_Type_get_contents_c
int PMPI_Type_get_contents_c(MPI_Datatype type, MPI_Count max_integers, MPI_Count max_addresses, MPI_Count max_counts, MPI_Count max_datatypes, int integers[], MPI_Aint addresses[], MPI_Count counts[], MPI_Datatype datatypes[]) { return ENTER(148, W(type), W(max_integers), W(max_addresses), W(max_counts), W(max_datatypes), W(integers), W(addresses), W(counts), W(datatypes)); }
#pragma weak MPI_Type_get_name = PMPI_Type_get_name
int PMPI_Type_get_name(MPI_Datatype type, char *name, int *length) { return ENTER(149, W(type), W(name), W(length)); }
#pragma weak MPI_Type_set_name = PMPI_Type_set_name
int PMPI_Type_set_name(MPI_Datatype type, const char *name) { return ENTER(150, W(type), W(name)); }
#pragma weak MPI_Pack = PMPI_Pack
int PMPI_Pack(const void *inbuf, int incount, MPI_Datatype intype, void *outbuf, int outsize, int *position, MPI_Comm comm) { return ENTER(151, W(inbuf), W(incount), W(intype), W(outbuf), W(outsize), W(position), W(comm)); }
#pragma weak MPI_Pack_c = PMPI_Pack_c
int PMPI_Pack_c(const void *inbuf, MPI_Count incount, MPI_Datatype intype, void *outbuf, MPI_Count outsize, MPI_Count *position, MPI_Comm comm) { return ENTER(152, W(inbuf), W(incount), W(intype), W(outbuf), W(outsize), W(position), W(comm)); }
#pragma weak MPI_Unpack = PMPI_Unpack
int PMPI_Unpack(const void *inbuf, int insize, int *position, void *outbuf, int outcount, MPI_Datatype outtype, MPI_Comm comm) { return ENTER(153, W(inbuf), W(insize), W(position), W(outbuf), W(outcount), W(outtype), W(comm)); }
#pragma weak MPI_Unpack_c = PMPI_Unpack_c
int PMPI_Unpack_c(const void *inbuf, MPI_Count insize, MPI_Count *position, void *outbuf, MPI_Count outcount, MPI_Datatype outtype, MPI_Comm comm) { return ENTER(154, W(inbuf), W(insize), W(position), W(outbuf), W(outcount), W(outtype), W(comm)); }
#pragma weak MPI_Pack_size = PMPI_Pack_size
int PMPI_Pack_size(int count, MPI_Datatype type, MPI_Comm comm, int *size) { return ENTER(155, W(count), W(type), W(comm), W(size)); }
#pragma weak MPI_Pack_size_c = PMPI_Pack_size_c
int PMPI_Pack_size_c(MPI_Count count, MPI_Datatype type, MPI_Comm comm, MPI_Count *size) { return ENTER(156, W(count), W(type), W(comm), W(size)); }
#pragma weak MPI_Pack_external = PMPI_Pack_external
int PMPI_Pack_external(const char *datarep, const void *inbuf, int incount, MPI_Datatype intype, void *outbuf, MPI_Aint outsize, MPI_Aint *position) { return ENTER(157, W(datarep), W(inbuf), W(incount), W(intype), W(outbuf), W(outsize), W(position)); }
#pragma weak MPI_Pack_external_c = PMPI_Pack_external_c
int PMPI_Pack_external_c(const char *datarep, const void *inbuf, MPI_Count incount, MPI_Datatype intype, void *outbuf, MPI_Count outsize, MPI_Count *position) { return ENTER(158, W(datarep), W(inbuf), W(incount), W(intype), W(outbuf), W(outsize), W(position)); }
#pragma weak MPI_Unpack_external = PMPI_Unpack_external
int PMPI_Unpack_external(const char *datarep, const void *inbuf, MPI_Aint insize, MPI_Aint *position, void *outbuf, int outcount, MPI_Datatype outtype) { return ENTER(159, W(datarep), W(inbuf), W(insize), W(position), W(outbuf), W(outcount), W(outtype)); }
#pragma weak MPI_Unpack_external_c = PMPI_Unpack_external_c
int PMPI_Unpack_external_c(const char *datarep, const void *inbuf, MPI_Count insize, MPI_Count *position, void *outbuf, MPI_Count outcount, MPI_Datatype outtype) { return ENTER(160, W(datarep), W(inbuf), W(insize), W(position), W(outbuf), W(outcount), W(outtype)); }
#pragma weak MPI_Pack_external_size = PMPI_Pack_external_size
int PMPI_Pack_external_size(const char *datarep, int count, MPI_Datatype type, MPI_Aint *size) { return ENTER(161, W(datarep), W(count), W(type), W(size)); }
#pragma weak MPI_Pack_external_size_c = PMPI_Pack_external_size_c
int PMPI_Pack_external_size_c(const char *datarep, MPI_Count count, MPI_Datatype type, MPI_Count *size) { return ENTER(162, W(datarep), W(count), W(type), W(size)); }
#pragma weak MPI_Get_address = PMPI_Get_address
int PMPI_Get_address(const void *location, MPI_Aint *address) { return ENTER(163, W(location), W(address)); }
#pragma weak MPI_Aint_add = PMPI_Aint_add
MPI_Aint PMPI_Aint_add(MPI_Aint base, MPI_Aint disp) { return (MPI_Aint)((uintptr_t)base + (uintptr_t)disp); }
#pragma weak MPI_Aint_diff = PMPI_Aint_diff
MPI_Aint PMPI_Aint_diff(MPI_Aint a, MPI_Aint b) { return (MPI_Aint)((uintptr_t)a - (uintptr_t)b); }
#pragma weak MPI_Barrier = PMPI_Barrier
int PMPI_Barrier(MPI_Comm comm) { return ENTER(166, W(comm)); }
#pragma weak MPI_Ibarrier = PMPI_Ibarrier
int PMPI_Ibarrier(MPI_Comm comm, MPI_Request *request) { return ENTER(167, W(comm), W(request)); }
#pragma weak MPI_Barrier_init = PMPI_Barrier_init
int PMPI_Barrier_init(MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(168, W(comm), W(info), W(request)); }
#pragma weak MPI_Bcast = PMPI_Bcast
int PMPI_Bcast(void *buf, int count, MPI_Datatype type, int root, MPI_Comm comm) { return ENTER(169, W(buf), W(count), W(type), W(root), W(comm)); }
#pragma weak MPI_Bcast_c = PMPI_Bcast_c
int PMPI_Bcast_c(void *buf, MPI_Count count, MPI_Datatype type, int root, MPI_Comm comm) { return ENTER(170, W(buf), W(count), W(type), W(root), W(comm)); }
#pragma weak MPI_Ibcast = PMPI_Ibcast
int PMPI_Ibcast(void *buf, int count, MPI_Datatype type, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(171, W(buf), W(count), W(type), W(root), W(comm), W(request)); }
#pragma weak MPI_Ibcast_c = PMPI_Ibcast_c
int PMPI_Ibcast_c(void *buf, MPI_Count count, MPI_Datatype type, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(172, W(buf), W(count), W(type), W(root), W(comm), W(request)); }
#pragma weak MPI_Bcast_init = PMPI_Bcast_init
int PMPI_Bcast_init(void *buf, int count, MPI_Datatype type, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(173, W(buf), W(count), W(type), W(root), W(comm), W(info), W(request)); }
#pragma weak MPI_Bcast_init_c = PMPI_Bcast_init_c
int PMPI_Bcast_init_c(void *buf, MPI_Count count, MPI_Datatype type, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(174, W(buf), W(count), W(type), W(root), W(comm), W(info), W(request)); }
#pragma weak MPI_Gather = PMPI_Gather
int PMPI_Gather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) { return ENTER(175, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(root), W(comm)); }
#pragma weak MPI_Gather_c = PMPI_Gather_c
int PMPI_Gather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) { return ENTER(176, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(root), W(comm)); }
#pragma weak MPI_Igather = PMPI_Igather
int PMPI_Igather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(177, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(root), W(comm), W(request)); }
#pragma weak MPI_Igather_c = PMPI_Igather_c
int PMPI_Igather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(178, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(root), W(comm), W(request)); }
#pragma weak MPI_Gather_init = PMPI_Gather_init
int PMPI_Gather_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(179, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(root), W(comm), W(info), W(request)); }
#pragma weak MPI_Gather_init_c = PMPI_Gather_init_c
int PMPI_Gather_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(180, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(root), W(comm), W(info), W(request)); }
#pragma weak MPI_Gatherv = PMPI_Gatherv
int PMPI_Gatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, int root, MPI_Comm comm) { return ENTER(181, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(root), W(comm)); }
#pragma weak MPI_Gatherv_c = PMPI_Gatherv_c
int PMPI_Gatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, int root, MPI_Comm comm) { return ENTER(182, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(root), W(comm)); }
#pragma weak MPI_Igatherv = PMPI_Igatherv
int PMPI_Igatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(183, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(root), W(comm), W(request)); }
#pragma weak MPI_Igatherv_c = PMPI_Igatherv_c
int PMPI_Igatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(184, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(root), W(comm), W(request)); }
#pragma weak MPI_Gatherv_init = PMPI_Gatherv_init
int PMPI_Gatherv_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(185, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(root), W(comm), W(info), W(request)); }
#pragma weak MPI_Gatherv_init_c = PMPI_Gatherv_init_c
int PMPI_Gatherv_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(186, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(root), W(comm), W(info), W(request)); }
#pragma weak MPI_Scatter = PMPI_Scatter
int PMPI_Scatter(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) { return ENTER(187, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(root), W(comm)); }
#pragma weak MPI_Scatter_c = PMPI_Scatter_c
int PMPI_Scatter_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) { return ENTER(188, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(root), W(comm)); }
#pragma weak MPI_Iscatter = PMPI_Iscatter
int PMPI_Iscatter(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(189, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(root), W(comm), W(request)); }
#pragma weak MPI_Iscatter_c = PMPI_Iscatter_c
int PMPI_Iscatter_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(190, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(root), W(comm), W(request)); }
#pragma weak MPI_Scatter_init = PMPI_Scatter_init
int PMPI_Scatter_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(191, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(root), W(comm), W(info), W(request)); }
#pragma weak MPI_Scatter_init_c = PMPI_Scatter_init_c
int PMPI_Scatter_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(192, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(root), W(comm), W(info), W(request)); }
#pragma weak MPI_Scatterv = PMPI_Scatterv
int PMPI_Scatterv(const void *sendbuf, const int sendcounts[], const int senddispls[], MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) { return ENTER(193, W(sendbuf), W(sendcounts), W(senddispls), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(root), W(comm)); }
#pragma weak MPI_Scatterv_c = PMPI_Scatterv_c
int PMPI_Scatterv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm) { return ENTER(194, W(sendbuf), W(sendcounts), W(senddispls), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(root), W(comm)); }
#pragma weak MPI_Iscatterv = PMPI_Iscatterv
int PMPI_Iscatterv(const void *sendbuf, const int sendcounts[], const int senddispls[], MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(195, W(sendbuf), W(sendcounts), W(senddispls), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(root), W(comm), W(request)); }
#pragma weak MPI_Iscatterv_c = PMPI_Iscatterv_c
int PMPI_Iscatterv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(196, W(sendbuf), W(sendcounts), W(senddispls), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(root), W(comm), W(request)); }
#pragma weak MPI_Scatterv_init = PMPI_Scatterv_init
int PMPI_Scatterv_init(const void *sendbuf, const int sendcounts[], const int senddispls[], MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(197, W(sendbuf), W(sendcounts), W(senddispls), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(root), W(comm), W(info), W(request)); }
#pragma weak MPI_Scatterv_init_c = PMPI_Scatterv_init_c
int PMPI_Scatterv_init_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(198, W(sendbuf), W(sendcounts), W(senddispls), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(root), W(comm), W(info), W(request)); }
#pragma weak MPI_Allgather = PMPI_Allgather
int PMPI_Allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(199, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm)); }
#pragma weak MPI_Allgather_c = PMPI_Allgather_c
int PMPI_Allgather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(200, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm)); }
#pragma weak MPI_Iallgather = PMPI_Iallgather
int PMPI_Iallgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(201, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm), W(request)); }
#pragma weak MPI_Iallgather_c = PMPI_Iallgather_c
int PMPI_Iallgather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(202, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm), W(request)); }
#pragma weak MPI_Allgather_init = PMPI_Allgather_init
int PMPI_Allgather_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(203, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm), W(info), W(request)); }
#pragma weak MPI_Allgather_init_c = PMPI_Allgather_init_c
int PMPI_Allgather_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(204, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm), W(info), W(request)); }
#pragma weak MPI_Allgatherv = PMPI_Allgatherv
int PMPI_Allgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(205, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm)); }
#pragma weak MPI_Allgatherv_c = PMPI_Allgatherv_c
int PMPI_Allgatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(206, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm)); }
#pragma weak MPI_Iallgatherv = PMPI_Iallgatherv
int PMPI_Iallgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(207, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm), W(request)); }
#pragma weak MPI_Iallgatherv_c = PMPI_Iallgatherv_c
int PMPI_Iallgatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(208, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm), W(request)); }
#pragma weak MPI_Allgatherv_init = PMPI_Allgatherv_init
int PMPI_Allgatherv_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(209, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm), W(info), W(request)); }
#pragma weak MPI_Allgatherv_init_c = PMPI_Allgatherv_init_c
int PMPI_Allgatherv_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(210, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm), W(info), W(request)); }
#pragma weak MPI_Alltoall = PMPI_Alltoall
int PMPI_Alltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(211, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm)); }
#pragma weak MPI_Alltoall_c = PMPI_Alltoall_c
int PMPI_Alltoall_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(212, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm)); }
#pragma weak MPI_Ialltoall = PMPI_Ialltoall
int PMPI_Ialltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(213, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm), W(request)); }
#pragma weak MPI_Ialltoall_c = PMPI_Ialltoall_c
int PMPI_Ialltoall_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(214, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm), W(request)); }
#pragma weak MPI_Alltoall_init = PMPI_Alltoall_init
int PMPI_Alltoall_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(215, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm), W(info), W(request)); }
#pragma weak MPI_Alltoall_init_c = PMPI_Alltoall_init_c
int PMPI_Alltoall_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(216, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm), W(info), W(request)); }
#pragma weak MPI_Alltoallv = PMPI_Alltoallv
int PMPI_Alltoallv(const void *sendbuf, const int sendcounts[], const int senddispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(217, W(sendbuf), W(sendcounts), W(senddispls), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm)); }
#pragma weak MPI_Alltoallv_c = PMPI_Alltoallv_c
int PMPI_Alltoallv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(218, W(sendbuf), W(sendcounts), W(senddispls), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm)); }
#pragma weak MPI_Ialltoallv = PMPI_Ialltoallv
int PMPI_Ialltoallv(const void *sendbuf, const int sendcounts[], const int senddispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(219, W(sendbuf), W(sendcounts), W(senddispls), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm), W(request)); }
#pragma weak MPI_Ialltoallv_c = PMPI_Ialltoallv_c
int PMPI_Ialltoallv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(220, W(sendbuf), W(sendcounts), W(senddispls), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm), W(request)); }
#pragma weak MPI_Alltoallv_init = PMPI_Alltoallv_init
int PMPI_Alltoallv_init(const void *sendbuf, const int sendcounts[], const int senddispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(221, W(sendbuf), W(sendcounts), W(senddispls), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm), W(info), W(request)); }
#pragma weak MPI_Alltoallv_init_c = PMPI_Alltoallv_init_c
int PMPI_Alltoallv_init_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(222, W(sendbuf), W(sendcounts), W(senddispls), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm), W(info), W(request)); }
#pragma weak MPI_Alltoallw = PMPI_Alltoallw
int PMPI_Alltoallw(const void *sendbuf, const int sendcounts[], const int senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const int recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm) { return ENTER(223, W(sendbuf), W(sendcounts), W(senddispls), W(sendtypes), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtypes), W(comm)); }
#pragma weak MPI_Alltoallw_c = PMPI_Alltoallw_c
int PMPI_Alltoallw_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm) { return ENTER(224, W(sendbuf), W(sendcounts), W(senddispls), W(sendtypes), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtypes), W(comm)); }
#pragma weak MPI_Ialltoallw = PMPI_Ialltoallw
int PMPI_Ialltoallw(const void *sendbuf, const int sendcounts[], const int senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const int recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Request *request) { return ENTER(225, W(sendbuf), W(sendcounts), W(senddispls), W(sendtypes), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtypes), W(comm), W(request)); }
#pragma weak MPI_Ialltoallw_c = PMPI_Ialltoallw_c
int PMPI_Ialltoallw_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Request *request) { return ENTER(226, W(sendbuf), W(sendcounts), W(senddispls), W(sendtypes), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtypes), W(comm), W(request)); }
#pragma weak MPI_Alltoallw_init = PMPI_Alltoallw_init
int PMPI_Alltoallw_init(const void *sendbuf, const int sendcounts[], const int senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const int recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(227, W(sendbuf), W(sendcounts), W(senddispls), W(sendtypes), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtypes), W(comm), W(info), W(request)); }
#pragma weak MPI_Alltoallw_init_c = PMPI_Alltoallw_init_c
int PMPI_Alltoallw_init_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(228, W(sendbuf), W(sendcounts), W(senddispls), W(sendtypes), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtypes), W(comm), W(info), W(request)); }
#pragma weak MPI_Neighbor_allgather = PMPI_Neighbor_allgather
int PMPI_Neighbor_allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(229, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm)); }
#pragma weak MPI_Neighbor_allgather_c = PMPI_Neighbor_allgather_c
int PMPI_Neighbor_allgather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(230, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm)); }
#pragma weak MPI_Ineighbor_allgather = PMPI_Ineighbor_allgather
int PMPI_Ineighbor_allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(231, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm), W(request)); }
#pragma weak MPI_Ineighbor_allgather_c = PMPI_Ineighbor_allgather_c
int PMPI_Ineighbor_allgather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(232, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm), W(request)); }
#pragma weak MPI_Neighbor_allgather_init = PMPI_Neighbor_allgather_init
int PMPI_Neighbor_allgather_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(233, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm), W(info), W(request)); }
#pragma weak MPI_Neighbor_allgather_init_c = PMPI_Neighbor_allgather_init_c
int PMPI_Neighbor_allgather_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(234, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm), W(info), W(request)); }
#pragma weak MPI_Neighbor_allgatherv = PMPI_Neighbor_allgatherv
int PMPI_Neighbor_allgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(235, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm)); }
#pragma weak MPI_Neighbor_allgatherv_c = PMPI_Neighbor_allgatherv_c
int PMPI_Neighbor_allgatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(236, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm)); }
#pragma weak MPI_Ineighbor_allgatherv = PMPI_Ineighbor_allgatherv
int PMPI_Ineighbor_allgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(237, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm), W(request)); }
#pragma weak MPI_Ineighbor_allgatherv_c = PMPI_Ineighbor_allgatherv_c
int PMPI_Ineighbor_allgatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(238, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm), W(request)); }
#pragma weak MPI_Neighbor_allgatherv_init = PMPI_Neighbor_allgatherv_init
int PMPI_Neighbor_allgatherv_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(239, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm), W(info), W(request)); }
#pragma weak MPI_Neighbor_allgatherv_init_c = PMPI_Neighbor_allgatherv_init_c
int PMPI_Neighbor_allgatherv_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(240, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm), W(info), W(request)); }
#pragma weak MPI_Neighbor_alltoall = PMPI_Neighbor_alltoall
int PMPI_Neighbor_alltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(241, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm)); }
#pragma weak MPI_Neighbor_alltoall_c = PMPI_Neighbor_alltoall_c
int PMPI_Neighbor_alltoall_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(242, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm)); }
#pragma weak MPI_Ineighbor_alltoall = PMPI_Ineighbor_alltoall
int PMPI_Ineighbor_alltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(243, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm), W(request)); }
#pragma weak MPI_Ineighbor_alltoall_c = PMPI_Ineighbor_alltoall_c
int PMPI_Ineighbor_alltoall_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(244, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm), W(request)); }
#pragma weak MPI_Neighbor_alltoall_init = PMPI_Neighbor_alltoall_init
int PMPI_Neighbor_alltoall_init(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(245, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm), W(info), W(request)); }
#pragma weak MPI_Neighbor_alltoall_init_c = PMPI_Neighbor_alltoall_init_c
int PMPI_Neighbor_alltoall_init_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(246, W(sendbuf), W(sendcount), W(sendtype), W(recvbuf), W(recvcount), W(recvtype), W(comm), W(info), W(request)); }
#pragma weak MPI_Neighbor_alltoallv = PMPI_Neighbor_alltoallv
int PMPI_Neighbor_alltoallv(const void *sendbuf, const int sendcounts[], const int senddispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(247, W(sendbuf), W(sendcounts), W(senddispls), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm)); }
#pragma weak MPI_Neighbor_alltoallv_c = PMPI_Neighbor_alltoallv_c
int PMPI_Neighbor_alltoallv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm) { return ENTER(248, W(sendbuf), W(sendcounts), W(senddispls), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm)); }
#pragma weak MPI_Ineighbor_alltoallv = PMPI_Ineighbor_alltoallv
int PMPI_Ineighbor_alltoallv(const void *sendbuf, const int sendcounts[], const int senddispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(249, W(sendbuf), W(sendcounts), W(senddispls), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm), W(request)); }
#pragma weak MPI_Ineighbor_alltoallv_c = PMPI_Ineighbor_alltoallv_c
int PMPI_Ineighbor_alltoallv_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request) { return ENTER(250, W(sendbuf), W(sendcounts), W(senddispls), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm), W(request)); }
#pragma weak MPI_Neighbor_alltoallv_init = PMPI_Neighbor_alltoallv_init
int PMPI_Neighbor_alltoallv_init(const void *sendbuf, const int sendcounts[], const int senddispls[], MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(251, W(sendbuf), W(sendcounts), W(senddispls), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm), W(info), W(request)); }
#pragma weak MPI_Neighbor_alltoallv_init_c = PMPI_Neighbor_alltoallv_init_c
int PMPI_Neighbor_alltoallv_init_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], MPI_Datatype sendtype, void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(252, W(sendbuf), W(sendcounts), W(senddispls), W(sendtype), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtype), W(comm), W(info), W(request)); }
#pragma weak MPI_Neighbor_alltoallw = PMPI_Neighbor_alltoallw
int PMPI_Neighbor_alltoallw(const void *sendbuf, const int sendcounts[], const MPI_Aint senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const MPI_Aint recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm) { return ENTER(253, W(sendbuf), W(sendcounts), W(senddispls), W(sendtypes), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtypes), W(comm)); }
#pragma weak MPI_Neighbor_alltoallw_c = PMPI_Neighbor_alltoallw_c
int PMPI_Neighbor_alltoallw_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm) { return ENTER(254, W(sendbuf), W(sendcounts), W(senddispls), W(sendtypes), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtypes), W(comm)); }
#pragma weak MPI_Ineighbor_alltoallw = PMPI_Ineighbor_alltoallw
int PMPI_Ineighbor_alltoallw(const void *sendbuf, const int sendcounts[], const MPI_Aint senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const MPI_Aint recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Request *request) { return ENTER(255, W(sendbuf), W(sendcounts), W(senddispls), W(sendtypes), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtypes), W(comm), W(request)); }
#pragma weak MPI_Ineighbor_alltoallw_c = PMPI_Ineighbor_alltoallw_c
int PMPI_Ineighbor_alltoallw_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Request *request) { return ENTER(256, W(sendbuf), W(sendcounts), W(senddispls), W(sendtypes), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtypes), W(comm), W(request)); }
#pragma weak MPI_Neighbor_alltoallw_init = PMPI_Neighbor_alltoallw_init
int PMPI_Neighbor_alltoallw_init(const void *sendbuf, const int sendcounts[], const MPI_Aint senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[], const MPI_Aint recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(257, W(sendbuf), W(sendcounts), W(senddispls), W(sendtypes), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtypes), W(comm), W(info), W(request)); }
#pragma weak MPI_Neighbor_alltoallw_init_c = PMPI_Neighbor_alltoallw_init_c
int PMPI_Neighbor_alltoallw_init_c(const void *sendbuf, const MPI_Count sendcounts[], const MPI_Aint senddispls[], const MPI_Datatype sendtypes[], void *recvbuf, const MPI_Count recvcounts[], const MPI_Aint recvdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(258, W(sendbuf), W(sendcounts), W(senddispls), W(sendtypes), W(recvbuf), W(recvcounts), W(recvdispls), W(recvtypes), W(comm), W(info), W(request)); }
#pragma weak MPI_Reduce = PMPI_Reduce
int PMPI_Reduce(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Op op, int root, MPI_Comm comm) { return ENTER(259, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(root), W(comm)); }
#pragma weak MPI_Reduce_c = PMPI_Reduce_c
int PMPI_Reduce_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Op op, int root, MPI_Comm comm) { return ENTER(260, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(root), W(comm)); }
#pragma weak MPI_Ireduce = PMPI_Ireduce
int PMPI_Ireduce(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Op op, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(261, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(root), W(comm), W(request)); }
#pragma weak MPI_Ireduce_c = PMPI_Ireduce_c
int PMPI_Ireduce_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Op op, int root, MPI_Comm comm, MPI_Request *request) { return ENTER(262, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(root), W(comm), W(request)); }
#pragma weak MPI_Reduce_init = PMPI_Reduce_init
int PMPI_Reduce_init(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Op op, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(263, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(root), W(comm), W(info), W(request)); }
#pragma weak MPI_Reduce_init_c = PMPI_Reduce_init_c
int PMPI_Reduce_init_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Op op, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(264, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(root), W(comm), W(info), W(request)); }
#pragma weak MPI_Allreduce = PMPI_Allreduce
int PMPI_Allreduce(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm) { return ENTER(265, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm)); }
#pragma weak MPI_Allreduce_c = PMPI_Allreduce_c
int PMPI_Allreduce_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm) { return ENTER(266, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm)); }
#pragma weak MPI_Iallreduce = PMPI_Iallreduce
int PMPI_Iallreduce(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(267, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm), W(request)); }
#pragma weak MPI_Iallreduce_c = PMPI_Iallreduce_c
int PMPI_Iallreduce_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(268, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm), W(request)); }
#pragma weak MPI_Allreduce_init = PMPI_Allreduce_init
int PMPI_Allreduce_init(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(269, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm), W(info), W(request)); }
#pragma weak MPI_Allreduce_init_c = PMPI_Allreduce_init_c
int PMPI_Allreduce_init_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(270, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm), W(info), W(request)); }
#pragma weak MPI_Scan = PMPI_Scan
int PMPI_Scan(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm) { return ENTER(271, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm)); }
#pragma weak MPI_Scan_c = PMPI_Scan_c
int PMPI_Scan_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm) { return ENTER(272, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm)); }
#pragma weak MPI_Iscan = PMPI_Iscan
int PMPI_Iscan(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(273, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm), W(request)); }
#pragma weak MPI_Iscan_c = PMPI_Iscan_c
int PMPI_Iscan_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(274, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm), W(request)); }
#pragma weak MPI_Scan_init = PMPI_Scan_init
int PMPI_Scan_init(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(275, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm), W(info), W(request)); }
#pragma weak MPI_Scan_init_c = PMPI_Scan_init_c
int PMPI_Scan_init_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(276, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm), W(info), W(request)); }
#pragma weak MPI_Exscan = PMPI_Exscan
int PMPI_Exscan(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm) { return ENTER(277, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm)); }
#pragma weak MPI_Exscan_c = PMPI_Exscan_c
int PMPI_Exscan_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm) { return ENTER(278, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm)); }
#pragma weak MPI_Iexscan = PMPI_Iexscan
int PMPI_Iexscan(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(279, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm), W(request)); }
#pragma weak MPI_Iexscan_c = PMPI_Iexscan_c
int PMPI_Iexscan_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(280, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm), W(request)); }
#pragma weak MPI_Exscan_init = PMPI_Exscan_init
int PMPI_Exscan_init(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(281, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm), W(info), W(request)); }
#pragma weak MPI_Exscan_init_c = PMPI_Exscan_init_c
int PMPI_Exscan_init_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(282, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm), W(info), W(request)); }
#pragma weak MPI_Reduce_scatter_block = PMPI_Reduce_scatter_block
int PMPI_Reduce_scatter_block(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm) { return ENTER(283, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm)); }
#pragma weak MPI_Reduce_scatter_block_c = PMPI_Reduce_scatter_block_c
int PMPI_Reduce_scatter_block_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm) { return ENTER(284, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm)); }
#pragma weak MPI_Ireduce_scatter_block = PMPI_Ireduce_scatter_block
int PMPI_Ireduce_scatter_block(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(285, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm), W(request)); }
#pragma weak MPI_Ireduce_scatter_block_c = PMPI_Ireduce_scatter_block_c
int PMPI_Ireduce_scatter_block_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(286, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm), W(request)); }
#pragma weak MPI_Reduce_scatter_block_init = PMPI_Reduce_scatter_block_init
int PMPI_Reduce_scatter_block_init(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(287, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm), W(info), W(request)); }
#pragma weak MPI_Reduce_scatter_block_init_c = PMPI_Reduce_scatter_block_init_c
int PMPI_Reduce_scatter_block_init_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(288, W(sendbuf), W(recvbuf), W(recvcount), W(recvtype), W(op), W(comm), W(info), W(request)); }
#pragma weak MPI_Reduce_scatter = PMPI_Reduce_scatter
int PMPI_Reduce_scatter(const void *sendbuf, void *recvbuf, const int recvcounts[], MPI_Datatype type, MPI_Op op, MPI_Comm comm) { return ENTER(289, W(sendbuf), W(recvbuf), W(recvcounts), W(type), W(op), W(comm)); }
#pragma weak MPI_Reduce_scatter_c = PMPI_Reduce_scatter_c
int PMPI_Reduce_scatter_c(const void *sendbuf, void *recvbuf, const MPI_Count recvcounts[], MPI_Datatype type, MPI_Op op, MPI_Comm comm) { return ENTER(290, W(sendbuf), W(recvbuf), W(recvcounts), W(type), W(op), W(comm)); }
#pragma weak MPI_Ireduce_scatter = PMPI_Ireduce_scatter
int PMPI_Ireduce_scatter(const void *sendbuf, void *recvbuf, const int recvcounts[], MPI_Datatype type, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(291, W(sendbuf), W(recvbuf), W(recvcounts), W(type), W(op), W(comm), W(request)); }
#pragma weak MPI_Ireduce_scatter_c = PMPI_Ireduce_scatter_c
int PMPI_Ireduce_scatter_c(const void *sendbuf, void *recvbuf, const MPI_Count recvcounts[], MPI_Datatype type, MPI_Op op, MPI_Comm comm, MPI_Request *request) { return ENTER(292, W(sendbuf), W(recvbuf), W(recvcounts), W(type), W(op), W(comm), W(request)); }
#pragma weak MPI_Reduce_scatter_init = PMPI_Reduce_scatter_init
int PMPI_Reduce_scatter_init(const void *sendbuf, void *recvbuf, const int recvcounts[], MPI_Datatype type, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(293, W(sendbuf), W(recvbuf), W(recvcounts), W(type), W(op), W(comm), W(info), W(request)); }
#pragma weak MPI_Reduce_scatter_init_c = PMPI_Reduce_scatter_init_c
int PMPI_Reduce_scatter_init_c(const void *sendbuf, void *recvbuf, const MPI_Count recvcounts[], MPI_Datatype type, MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request) { return ENTER(294, W(sendbuf), W(recvbuf), W(recvcounts), W(type), W(op), W(comm), W(info), W(request)); }
#pragma weak MPI_Reduce_local = PMPI_Reduce_local
int PMPI_Reduce_local(const void *inbuf, void *inoutbuf, int inoutcount, MPI_Datatype inouttype, MPI_Op op) { return ENTER(295, W(inbuf), W(inoutbuf), W(inoutcount), W(inouttype), W(op)); }
#pragma weak MPI_Reduce_local_c = PMPI_Reduce_local_c
int PMPI_Reduce_local_c(const void *inbuf, void *inoutbuf, MPI_Count inoutcount, MPI_Datatype inouttype, MPI_Op op) { return ENTER(296, W(inbuf), W(inoutbuf), W(inoutcount), W(inouttype), W(op)); }
#pragma weak MPI_Op_create = PMPI_Op_create
int PMPI_Op_create(MPI_User_function *user_function, int commute, MPI_Op *op) { return ENTER(297, W(user_function), W(commute), W(op)); }
#pragma weak MPI_Op_create_c = PMPI_Op_create_c
int PMPI_Op_create_c(MPI_User_function_c *user_function_c, int commute, MPI_Op *op) { return ENTER(298, W(user_function_c), W(commute), W(op)); }
#pragma weak MPI_Op_commutative = PMPI_Op_commutative
int PMPI_Op_commutative(MPI_Op op, int *commute) { return ENTER(299, W(op), W(commute)); }
#pragma weak MPI_Op_free = PMPI_Op_free
int PMPI_Op_free(MPI_Op *op) { return ENTER(300, W(op)); }
#pragma weak MPI_Group_size = PMPI_Group_size
int PMPI_Group_size(MPI_Group group, int *size) { return ENTER(301, W(group), W(size)); }
#pragma weak MPI_Group_rank = PMPI_Group_rank
int PMPI_Group_rank(MPI_Group group, int *rank) { return ENTER(302, W(group), W(rank)); }
#pragma weak MPI_Group_compare = PMPI_Group_compare
int PMPI_Group_compare(MPI_Group group1, MPI_Group group2, int *result) { return ENTER(303, W(group1), W(group2), W(result)); }
#pragma weak MPI_Group_translate_ranks = PMPI_Group_translate_ranks
int PMPI_Group_translate_ranks(MPI_Group group1, int n, const int ranks1[], MPI_Group group2, int ranks2[]) { return ENTER(304, W(group1), W(n), W(ranks1), W(group2), W(ranks2)); }
#pragma weak MPI_Group_union = PMPI_Group_union
int PMPI_Group_union(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup) { return ENTER(305, W(group1), W(group2), W(newgroup)); }
#pragma weak MPI_Group_intersection = PMPI_Group_intersection
int PMPI_Group_intersection(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup) { return ENTER(306, W(group1), W(group2), W(newgroup)); }
#pragma weak MPI_Group_difference = PMPI_Group_difference
int PMPI_Group_difference(MPI_Group group1, MPI_Group group2, MPI_Group *newgroup) { return ENTER(307, W(group1), W(group2), W(newgroup)); }
#pragma weak MPI_Group_incl = PMPI_Group_incl
int PMPI_Group_incl(MPI_Group group, int n, const int ranks[], MPI_Group *newgroup) { return ENTER(308, W(group), W(n), W(ranks), W(newgroup)); }
#pragma weak MPI_Group_excl = PMPI_Group_excl
int PMPI_Group_excl(MPI_Group group, int n, const int ranks[], MPI_Group *newgroup) { return ENTER(309, W(group), W(n), W(ranks), W(newgroup)); }
#pragma weak MPI_Group_range_incl = PMPI_Group_range_incl
int PMPI_Group_range_incl(MPI_Group group, int n, int ranges[][3], MPI_Group *newgroup) { return ENTER(310, W(group), W(n), W(ranges), W(newgroup)); }
#pragma weak MPI_Group_range_excl = PMPI_Group_range_excl
int PMPI_Group_range_excl(MPI_Group group, int n, int ranges[][3], MPI_Group *newgroup) { return ENTER(311, W(group), W(n), W(ranges), W(newgroup)); }
#pragma weak MPI_Group_from_session_pset = PMPI_Group_from_session_pset
int PMPI_Group_from_session_pset(MPI_Session session, const char *pset, MPI_Group *newgroup) { return ENTER(312, W(session), W(pset), W(newgroup)); }
#pragma weak MPI_Group_free = PMPI_Group_free
int PMPI_Group_free(MPI_Group *group) { return ENTER(313, W(group)); }
#pragma weak MPI_Comm_group = PMPI_Comm_group
int PMPI_Comm_group(MPI_Comm comm, MPI_Group *group) { return ENTER(314, W(comm), W(group)); }
#pragma weak MPI_Comm_remote_group = PMPI_Comm_remote_group
int PMPI_Comm_remote_group(MPI_Comm comm, MPI_Group *group) { return ENTER(315, W(comm), W(group)); }
#pragma weak MPI_Comm_rank = PMPI_Comm_rank
int PMPI_Comm_rank(MPI_Comm comm, int *rank) { return answer_Comm_rank(comm, rank) ? MPI_SUCCESS : ENTER(316, W(comm), W(rank)); }
#pragma weak MPI_Comm_size = PMPI_Comm_size
int PMPI_Comm_size(MPI_Comm comm, int *size) { return answer_Comm_size(comm, size) ? MPI_SUCCESS : ENTER(317, W(comm), W(size)); }
#pragma weak MPI_Comm_remote_size = PMPI_Comm_remote_size
int PMPI_Comm_remote_size(MPI_Comm comm, int *size) { return ENTER(318, W(comm), W(size)); }
#pragma weak MPI_Comm_test_inter = PMPI_Comm_test_inter
int PMPI_Comm_test_inter(MPI_Comm comm, int *flag) { return ENTER(319, W(comm), W(flag)); }
#pragma weak MPI_Comm_compare = PMPI_Comm_compare
int PMPI_Comm_compare(MPI_Comm comm1, MPI_Comm comm2, int *result) { return ENTER(320, W(comm1), W(comm2), W(result)); }
#pragma weak MPI_Comm_dup = PMPI_Comm_dup
int PMPI_Comm_dup(MPI_Comm comm, MPI_Comm *newcomm) { return ENTER(321, W(comm), W(newcomm)); }
#pragma weak MPI_Comm_idup = PMPI_Comm_idup
int PMPI_Comm_idup(MPI_Comm comm, MPI_Comm *newcomm, MPI_Request *request) { return ENTER(322, W(comm), W(newcomm), W(request)); }
#pragma weak MPI_Comm_dup_with_info = PMPI_Comm_dup_with_info
int PMPI_Comm_dup_with_info(MPI_Comm comm, MPI_Info info, MPI_Comm *newcomm) { return ENTER(323, W(comm), W(info), W(newcomm)); }
#pragma weak MPI_Comm_idup_with_info = PMPI_Comm_idup_with_info
int PMPI_Comm_idup_with_info(MPI_Comm comm, MPI_Info info, MPI_Comm *newcomm, MPI_Request *request) { return ENTER(324, W(comm), W(info), W(newcomm), W(request)); }
#pragma weak MPI_Comm_create = PMPI_Comm_create
int PMPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm *newcomm) { return ENTER(325, W(comm), W(group), W(newcomm)); }
#pragma weak MPI_Comm_create_group = PMPI_Comm_create_group
int PMPI_Comm_create_group(MPI_Comm comm, MPI_Group group, int tag, MPI_Comm *newcomm) { return ENTER(326, W(comm), W(group), W(tag), W(newcomm)); }
#pragma weak MPI_Comm_create_from_group = PMPI_Comm_create_from_group
int PMPI_Comm_create_from_group(MPI_Group group, const char *tag, MPI_Info info, MPI_Errhandler errhandler, MPI_Comm *newcomm) { return ENTER(327, W(group), W(tag), W(info), W(errhandler), W(newcomm)); }
#pragma weak MPI_Comm_split = PMPI_Comm_split
int PMPI_Comm_split(MPI_Comm comm, int color, int key, MPI_Comm *newcomm) { return ENTER(328, W(comm), W(color), W(key), W(newcomm)); }
#pragma weak MPI_Comm_split_type = PMPI_Comm_split_type
int PMPI_Comm_split_type(MPI_Comm comm, int split_type, int key, MPI_Info info, MPI_Comm *newcomm) { return ENTER(329, W(comm), W(split_type), W(key), W(info), W(newcomm)); }
#pragma weak MPI_Comm_free = PMPI_Comm_free
int PMPI_Comm_free(MPI_Comm *comm) { return ENTER(330, W(comm)); }
#pragma weak MPI_Comm_disconnect = PMPI_Comm_disconnect
int PMPI_Comm_disconnect(MPI_Comm *comm) { return ENTER(331, W(comm)); }
#pragma weak MPI_Comm_get_info = PMPI_Comm_get_info
int PMPI_Comm_get_info(MPI_Comm comm, MPI_Info *info) { return ENTER(332, W(comm), W(info)); }
#pragma weak MPI_Comm_set_info = PMPI_Comm_set_info
int PMPI_Comm_set_info(MPI_Comm comm, MPI_Info info) { return ENTER(333, W(comm), W(info)); }
#pragma weak MPI_Comm_get_name = PMPI_Comm_get_name
int PMPI_Comm_get_name(MPI_Comm comm, char *name, int *length) { return ENTER(334, W(comm), W(name), W(length)); }
#pragma weak MPI_Comm_set_name = PMPI_Comm_set_name
int PMPI_Comm_set_name(MPI_Comm comm, const char *name) { return ENTER(335, W(comm), W(name)); }
#pragma weak MPI_Intercomm_create = PMPI_Intercomm_create
int PMPI_Intercomm_create(MPI_Comm local, int local_leader, MPI_Comm peer, int remote_leader, int tag, MPI_Comm *newcomm) { return ENTER(336, W(local), W(local_leader), W(peer), W(remote_leader), W(tag), W(newcomm)); }
#pragma weak MPI_Intercomm_create_from_groups = PMPI_Intercomm_create_from_groups
int PMPI_Intercomm_create_from_groups(MPI_Group local, int local_leader, MPI_Group remote, int remote_leader, const char *tag, MPI_Info info, MPI_Errhandler errhandler, MPI_Comm *newcomm) { return ENTER(337, W(local), W(local_leader), W(remote), W(remote_leader), W(tag), W(info), W(errhandler), W(newcomm)); }
#pragma weak MPI_Intercomm_merge = PMPI_Intercomm_merge
int PMPI_Intercomm_merge(MPI_Comm comm, int high, MPI_Comm *newcomm) { return ENTER(338, W(comm), W(high), W(newcomm)); }
#pragma weak MPI_Comm_create_keyval = PMPI_Comm_create_keyval
int PMPI_Comm_create_keyval(MPI_Comm_copy_attr_function *comm_copy_attr_function, MPI_Comm_delete_attr_function *comm_delete_attr_function, int *keyval, void *state) { return ENTER(339, W(comm_copy_attr_function), W(comm_delete_attr_function), W(keyval), W(state)); }
#pragma weak MPI_Keyval_create = PMPI_Keyval_create
int PMPI_Keyval_create(MPI_Copy_function *copy_function, MPI_Delete_function *delete_function, int *keyval, void *state) { return ENTER(340, W(copy_function), W(delete_function), W(keyval), W(state)); }
#pragma weak MPI_Type_create_keyval = PMPI_Type_create_keyval
int PMPI_Type_create_keyval(MPI_Type_copy_attr_function *type_copy_attr_function, MPI_Type_delete_attr_function *type_delete_attr_function, int *keyval, void *state) { return ENTER(341, W(type_copy_attr_function), W(type_delete_attr_function), W(keyval), W(state)); }
#pragma weak MPI_Win_create_keyval = PMPI_Win_create_keyval
int PMPI_Win_create_keyval(MPI_Win_copy_attr_function *win_copy_attr_function, MPI_Win_delete_attr_function *win_delete_attr_function, int *keyval, void *state) { return ENTER(342, W(win_copy_attr_function), W(win_delete_attr_function), W(keyval), W(state)); }
#pragma weak MPI_Comm_free_keyval = PMPI_Comm_free_keyval
int PMPI_Comm_free_keyval(int *keyval) { return ENTER(343, W(keyval)); }
#pragma weak MPI_Keyval_free = PMPI_Keyval_free
int PMPI_Keyval_free(int *keyval) { return ENTER(344, W(keyval)); }
#pragma weak MPI_Type_free_keyval = PMPI_Type_free_keyval
int PMPI_Type_free_keyval(int *keyval) { return ENTER(345, W(keyval)); }
#pragma weak MPI_Win_free_keyval = PMPI_Win_free_keyval
int PMPI_Win_free_keyval(int *keyval) { return ENTER(346, W(keyval)); }
#pragma weak MPI_Comm_set_attr = PMPI_Comm_set_attr
int PMPI_Comm_set_attr(MPI_Comm comm, int keyval, void *value) { return ENTER(347, W(comm), W(keyval), W(value)); }
#pragma weak MPI_Attr_put = PMPI_Attr_put
int PMPI_Attr_put(MPI_Comm comm, int keyval, void *value) { return ENTER(348, W(comm), W(keyval), W(value)); }
#pragma weak MPI_Type_set_attr = PMPI_Type_set_attr
int PMPI_Type_set_attr(MPI_Datatype type, int keyval, void *value) { return ENTER(349, W(type), W(keyval), W(value)); }
#pragma weak MPI_Win_set_attr = PMPI_Win_set_attr
int PMPI_Win_set_attr(MPI_Win win, int keyval, void *value) { return ENTER(350, W(win), W(keyval), W(value)); }
#pragma weak MPI_Comm_get_attr = PMPI_Comm_get_attr
int PMPI_Comm_get_attr(MPI_Comm comm, int keyval, void *value, int *flag) { return ENTER(351, W(comm), W(keyval), W(value), W(flag)); }
#pragma weak MPI_Attr_get = PMPI_Attr_get
int PMPI_Attr_get(MPI_Comm comm, int keyval, void *value, int *flag) { return ENTER(352, W(comm), W(keyval), W(value), W(flag)); }
#pragma weak MPI_Type_get_attr = PMPI_Type_get_attr
int PMPI_Type_get_attr(MPI_Datatype type, int keyval, void *value, int *flag) { return ENTER(353, W(type), W(keyval), W(value), W(flag)); }
#pragma weak MPI_Win_get_attr = PMPI_Win_get_attr
int PMPI_Win_get_attr(MPI_Win win, int keyval, void *value, int *flag) { return ENTER(354, W(win), W(keyval), W(value), W(flag)); }
#pragma weak MPI_Comm_delete_attr = PMPI_Comm_delete_attr
int PMPI_Comm_delete_attr(MPI_Comm comm, int keyval) { return ENTER(355, W(comm), W(keyval)); }
#pragma weak MPI_Attr_delete = PMPI_Attr_delete
int PMPI_Attr_delete(MPI_Comm comm, int keyval) { return ENTER(356, W(comm), W(keyval)); }
#pragma weak MPI_Type_delete_attr = PMPI_Type_delete_attr
int PMPI_Type_delete_attr(MPI_Datatype type, int keyval) { return ENTER(357, W(type), W(keyval)); }
#pragma weak MPI_Win_delete_attr = PMPI_Win_delete_attr
int PMPI_Win_delete_attr(MPI_Win win, int keyval) { return ENTER(358, W(win), W(keyval)); }
#pragma weak MPI_Topo_test = PMPI_Topo_test
int PMPI_Topo_test(MPI_Comm comm, int *status) { return ENTER(359, W(comm), W(status)); }
#pragma weak MPI_Dims_create = PMPI_Dims_create
int PMPI_Dims_create(int nnodes, int ndims, int dims[]) { return ENTER(360, W(nnodes), W(ndims), W(dims)); }
#pragma weak MPI_Cart_create = PMPI_Cart_create
int PMPI_Cart_create(MPI_Comm comm, int ndims, const int dims[], const int periods[], int reorder, MPI_Comm *newcomm) { return ENTER(361, W(comm), W(ndims), W(dims), W(periods), W(reorder), W(newcomm)); }
#pragma weak MPI_Cart_map = PMPI_Cart_map
int PMPI_Cart_map(MPI_Comm comm, int ndims, const int dims[], const int periods[], int *rank) { return ENTER(362, W(comm), W(ndims), W(dims), W(periods), W(rank)); }
#pragma weak MPI_Cartdim_get = PMPI_Cartdim_get
int PMPI_Cartdim_get(MPI_Comm comm, int *ndims) { return ENTER(363, W(comm), W(ndims)); }
#pragma weak MPI_Cart_get = PMPI_Cart_get
int PMPI_Cart_get(MPI_Comm comm, int maxdims, int dims[], int periods[], int coords[]) { return ENTER(364, W(comm), W(maxdims), W(dims), W(periods), W(coords)); }
#pragma weak MPI_Cart_rank = PMPI_Cart_rank
int PMPI_Cart_rank(MPI_Comm comm, const int coords[], int *rank) { return ENTER(365, W(comm), W(coords), W(rank)); }
#pragma weak MPI_Cart_coords = PMPI_Cart_coords
int PMPI_Cart_coords(MPI_Comm comm, int rank, int maxdims, int coords[]) { return ENTER(366, W(comm), W(rank), W(maxdims), W(coords)); }
#pragma weak MPI_Cart_shift = PMPI_Cart_shift
int PMPI_Cart_shift(MPI_Comm comm, int direction, int disp, int *source, int *dest) { return ENTER(367, W(comm), W(direction), W(disp), W(source), W(dest)); }
#pragma weak MPI_Cart_sub = PMPI_Cart_sub
int PMPI_Cart_sub(MPI_Comm comm, const int remain[], MPI_Comm *newcomm) { return ENTER(368, W(comm), W(remain), W(newcomm)); }
#pragma weak MPI_Graph_create = PMPI_Graph_create
int PMPI_Graph_create(MPI_Comm comm, int nnodes, const int indx[], const int edges[], int reorder, MPI_Comm *newcomm) { return ENTER(369, W(comm), W(nnodes), W(indx), W(edges), W(reorder), W(newcomm)); }
#pragma weak MPI_Graph_map = PMPI_Graph_map
int PMPI_Graph_map(MPI_Comm comm, int nnodes, const int indx[], const int edges[], int *rank) { return ENTER(370, W(comm), W(nnodes), W(indx), W(edges), W(rank)); }
#pragma weak MPI_Graphdims_get = PMPI_Graphdims_get
int PMPI_Graphdims_get(MPI_Comm comm, int *nnodes, int *nedges) { return ENTER(371, W(comm), W(nnodes), W(nedges)); }
#pragma weak MPI_Graph_get = PMPI_Graph_get
int PMPI_Graph_get(MPI_Comm comm, int maxindex, int maxedges, int indx[], int edges[]) { return ENTER(372, W(comm), W(maxindex), W(maxedges), W(indx), W(edges)); }
#pragma weak MPI_Graph_neighbors_count = PMPI_Graph_neighbors_count
int PMPI_Graph_neighbors_count(MPI_Comm comm, int rank, int *count) { return ENTER(373, W(comm), W(rank), W(count)); }
#pragma weak MPI_Graph_neighbors = PMPI_Graph_neighbors
int PMPI_Graph_neighbors(MPI_Comm comm, int rank, int maxneighbors, int neighbors[]) { return ENTER(374, W(comm), W(rank), W(maxneighbors), W(neighbors)); }
#pragma weak MPI_Dist_graph_create = PMPI_Dist_graph_create
int PMPI_Dist_graph_create(MPI_Comm comm, int n, const int sources[], const int degrees[], const int destinations[], const int *weights, MPI_Info info, int reorder, MPI_Comm *newcomm) { return ENTER(375, W(comm), W(n), W(sources), W(degrees), W(destinations), W(weights), W(info), W(reorder), W(newcomm)); }
#pragma weak MPI_Dist_graph_create_adjacent = PMPI_Dist_graph_create_adjacent
int PMPI_Dist_graph_create_adjacent(MPI_Comm comm, int indegree, const int sources[], const int *sourceweights, int outdegree, const int destinations[], const int *destweights, MPI_Info info, int reorder, MPI_Comm *newcomm) { return ENTER(376, W(comm), W(indegree), W(sources), W(sourceweights), W(outdegree), W(destinations), W(destweights), W(info), W(reorder), W(newcomm)); }
#pragma weak MPI_Dist_graph_neighbors_count = PMPI_Dist_graph_neighbors_count
int PMPI_Dist_graph_neighbors_count(MPI_Comm comm, int *indegree, int *outdegree, int *weighted) { return ENTER(377, W(comm), W(indegree), W(outdegree), W(weighted)); }
#pragma weak MPI_Dist_graph_neighbors = PMPI_Dist_graph_neighbors
int PMPI_Dist_graph_neighbors(MPI_Comm comm, int maxindegree, int sources[], int *sourceweights, int maxoutdegree, int destinations[], int *destweights) { return ENTER(378, W(comm), W(maxindegree), W(sources), W(sourceweights), W(maxoutdegree), W(destinations), W(destweights)); }
#pragma weak MPI_Get_version = PMPI_Get_version
int PMPI_Get_version(int *version, int *subversion) { return answer_Get_version(version, subversion) ? MPI_SUCCESS : ENTER(379, W(version), W(subversion)); }
#pragma weak MPI_Abi_get_version = PMPI_Abi_get_version
int PMPI_Abi_get_version(int *version, int *subversion) { return answer_Abi_get_version(version, subversion) ? MPI_SUCCESS : ENTER(380, W(version), W(subversion)); }
#pragma weak MPI_Get_library_version = PMPI_Get_library_version
int PMPI_Get_library_version(char *version, int *length) { return ENTER(381, W(version), W(length)); }
#pragma weak MPI_Get_processor_name = PMPI_Get_processor_name
int PMPI_Get_processor_name(char *name, int *length) { return ENTER(382, W(name), W(length)); }
#pragma weak MPI_Get_hw_resource_info = PMPI_Get_hw_resource_info
int PMPI_Get_hw_resource_info(MPI_Info *info) { return ENTER(383, W(info)); }
#pragma weak MPI_Abi_get_info = PMPI_Abi_get_info
int PMPI_Abi_get_info(MPI_Info *info) { return ENTER(384, W(info)); }
#pragma weak MPI_Abi_get_fortran_info = PMPI_Abi_get_fortran_info
int PMPI_Abi_get_fortran_info(MPI_Info *info) { return ENTER(385, W(info)); }
#pragma weak MPI_Abi_set_fortran_info = PMPI_Abi_set_fortran_info
int PMPI_Abi_set_fortran_info(MPI_Info info) { return ENTER(386, W(info)); }
#pragma weak MPI_Abi_get_fortran_booleans = PMPI_Abi_get_fortran_booleans
int PMPI_Abi_get_fortran_booleans(int size, void *logical_true, void *logical_false, int *is_set) { return ENTER(387, W(size), W(logical_true), W(logical_false), W(is_set)); }
#pragma weak MPI_Abi_set_fortran_booleans = PMPI_Abi_set_fortran_booleans
int PMPI_Abi_set_fortran_booleans(int size, void *logical_true, void *logical_false) { return ENTER(388, W(size), W(logical_true), W(logical_false)); }
#pragma weak MPI_Alloc_mem = PMPI_Alloc_mem
int PMPI_Alloc_mem(MPI_Aint size, MPI_Info info, void *base) { return ENTER(389, W(size), W(info), W(base)); }
#pragma weak MPI_Free_mem = PMPI_Free_mem
int PMPI_Free_mem(void *base) { return ENTER(390, W(base)); }
#pragma weak MPI_Wtime = PMPI_Wtime
double PMPI_Wtime(void) { return tutti_seconds(clock_gettime); }
#pragma weak MPI_Wtick = PMPI_Wtick
double PMPI_Wtick(void) { return tutti_seconds(clock_getres); }
#pragma weak MPI_Pcontrol = PMPI_Pcontrol
int PMPI_Pcontrol(const int level, ...) { (void)level; return MPI_SUCCESS; }
#pragma weak MPI_Comm_create_errhandler = PMPI_Comm_create_errhandler
int PMPI_Comm_create_errhandler(MPI_Comm_errhandler_function *comm_errhandler_function, MPI_Errhandler *errhandler) { return ENTER(394, W(comm_errhandler_function), W(errhandler)); }
#pragma weak MPI_Win_create_errhandler = PMPI_Win_create_errhandler
int PMPI_Win_create_errhandler(MPI_Win_errhandler_function *win_errhandler_function, MPI_Errhandler *errhandler) { return ENTER(395, W(win_errhandler_function), W(errhandler)); }
#pragma weak MPI_File_create_errhandler = PMPI_File_create_errhandler
int PMPI_File_create_errhandler(MPI_File_errhandler_function *file_errhandler_function, MPI_Errhandler *errhandler) { return ENTER(396, W(file_errhandler_function), W(errhandler)); }
#pragma weak MPI_Session_create_errhandler = PMPI_Session_create_errhandler
int PMPI_Session_create_errhandler(MPI_Session_errhandler_function *session_errhandler_function, MPI_Errhandler *errhandler) { return ENTER(397, W(session_errhandler_function), W(errhandler)); }
#pragma weak MPI_Comm_set_errhandler = PMPI_Comm_set_errhandler
int PMPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler errhandler) { return ENTER(398, W(comm), W(errhandler)); }
#pragma weak MPI_Win_set_errhandler = PMPI_Win_set_errhandler
int PMPI_Win_set_errhandler(MPI_Win win, MPI_Errhandler errhandler) { return ENTER(399, W(win), W(errhandler)); }
#pragma weak MPI_File_set_errhandler = PMPI_File_set_errhandler
int PMPI_File_set_errhandler(MPI_File anyfile, MPI_Errhandler errhandler) { return ENTER(400, W(anyfile), W(errhandler)); }
#pragma weak MPI_Session_set_errhandler = PMPI_Session_set_errhandler
int PMPI_Session_set_errhandler(MPI_Session session, MPI_Errhandler errhandler) { return ENTER(401, W(session), W(errhandler)); }
#pragma weak MPI_Comm_get_errhandler = PMPI_Comm_get_errhandler
int PMPI_Comm_get_errhandler(MPI_Comm comm, MPI_Errhandler *errhandler) { return ENTER(402, W(comm), W(errhandler)); }
#pragma weak MPI_Win_get_errhandler = PMPI_Win_get_errhandler
int PMPI_Win_get_errhandler(MPI_Win win, MPI_Errhandler *errhandler) { return ENTER(403, W(win), W(errhandler)); }
#pragma weak MPI_File_get_errhandler = PMPI_File_get_errhandler
int PMPI_File_get_errhandler(MPI_File anyfile, MPI_Errhandler *errhandler) { return ENTER(404, W(anyfile), W(errhandler)); }
#pragma weak MPI_Session_get_errhandler = PMPI_Session_get_errhandler
int PMPI_Session_get_errhandler(MPI_Session session, MPI_Errhandler *errhandler) { return ENTER(405, W(session), W(errhandler)); }
#pragma weak MPI_Comm_call_errhandler = PMPI_Comm_call_errhandler
int PMPI_Comm_call_errhandler(MPI_Comm comm, int code) { return ENTER(406, W(comm), W(code)); }
#pragma weak MPI_Win_call_errhandler = PMPI_Win_call_errhandler
int PMPI_Win_call_errhandler(MPI_Win win, int code) { return ENTER(407, W(win), W(code)); }
#pragma weak MPI_File_call_errhandler = PMPI_File_call_errhandler
int PMPI_File_call_errhandler(MPI_File anyfile, int code) { return ENTER(408, W(anyfile), W(code)); }
#pragma weak MPI_Session_call_errhandler = PMPI_Session_call_errhandler
int PMPI_Session_call_errhandler(MPI_Session session, int code) { return ENTER(409, W(session), W(code)); }
#pragma weak MPI_Errhandler_free = PMPI_Errhandler_free
int PMPI_Errhandler_free(MPI_Errhandler *errhandler) { return ENTER(410, W(errhandler)); }
#pragma weak MPI_Error_class = PMPI_Error_class
int PMPI_Error_class(int code, int *errorclass) { return ENTER(411, W(code), W(errorclass)); }
#pragma weak MPI_Error_string = PMPI_Error_string
int PMPI_Error_string(int code, char *text, int *length) { return ENTER(412, W(code), W(text), W(length)); }
#pragma weak MPI_Add_error_class = PMPI_Add_error_class
int PMPI_Add_error_class(int *errorclass) { return ENTER(413, W(errorclass)); }
#pragma weak MPI_Add_error_code = PMPI_Add_error_code
int PMPI_Add_error_code(int errorclass, int *code) { return ENTER(414, W(errorclass), W(code)); }
#pragma weak MPI_Add_error_string = PMPI_Add_error_string
int PMPI_Add_error_string(int code, const char *text) { return ENTER(415, W(code), W(text)); }
#pragma weak MPI_Remove_error_class = PMPI_Remove_error_class
int PMPI_Remove_error_class(int errorclass) { return ENTER(416, W(errorclass)); }
#pragma weak MPI_Remove_error_code = PMPI_Remove_error_code
int PMPI_Remove_error_code(int code) { return ENTER(417, W(code)); }
#pragma weak MPI_Remove_error_string = PMPI_Remove_error_string
int PMPI_Remove_error_string(int code) { return ENTER(418, W(code)); }
#pragma weak MPI_Info_create = PMPI_Info_create
int PMPI_Info_create(MPI_Info *info) { return ENTER(419, W(info)); }
#pragma weak MPI_Info_create_env = PMPI_Info_create_env
int PMPI_Info_create_env(int argc, char *argv[], MPI_Info *info) { return ENTER(420, W(argc), W(argv), W(info)); }
#pragma weak MPI_Info_dup = PMPI_Info_dup
int PMPI_Info_dup(MPI_Info info, MPI_Info *newinfo) { return ENTER(421, W(info), W(newinfo)); }
#pragma weak MPI_Info_free = PMPI_Info_free
int PMPI_Info_free(MPI_Info *info) { return ENTER(422, W(info)); }
#pragma weak MPI_Info_set = PMPI_Info_set
int PMPI_Info_set(MPI_Info info, const char *key, const char *value) { return ENTER(423, W(info), W(key), W(value)); }
#pragma weak MPI_Info_delete = PMPI_Info_delete
int PMPI_Info_delete(MPI_Info info, const char *key) { return ENTER(424, W(info), W(key)); }
#pragma weak MPI_Info_get = PMPI_Info_get
int PMPI_Info_get(MPI_Info info, const char *key, int valuelen, char *value, int *flag) { return ENTER(425, W(info), W(key), W(valuelen), W(value), W(flag)); }
#pragma weak MPI_Info_get_string = PMPI_Info_get_string
int PMPI_Info_get_string(MPI_Info info, const char *key, int *buflen, char *value, int *flag) { return ENTER(426, W(info), W(key), W(buflen), W(value), W(flag)); }
#pragma weak MPI_Info_get_valuelen = PMPI_Info_get_valuelen
int PMPI_Info_get_valuelen(MPI_Info info, const char *key, int *valuelen, int *flag) { return ENTER(427, W(info), W(key), W(valuelen), W(flag)); }
#pragma weak MPI_Info_get_nkeys = PMPI_Info_get_nkeys
int PMPI_Info_get_nkeys(MPI_Info info, int *nkeys) { return ENTER(428, W(info), W(nkeys)); }
#pragma weak MPI_Info_get_nthkey = PMPI_Info_get_nthkey
int PMPI_Info_get_nthkey(MPI_Info info, int n, char *key) { return ENTER(429, W(info), W(n), W(key)); }
#pragma weak MPI_Init = PMPI_Init
int PMPI_Init(int *argc, char ***argv) { return ENTER(430, W(argc), W(argv)); }
#pragma weak MPI_Init_thread = PMPI_Init_thread
int PMPI_Init_thread(int *argc, char ***argv, int required, int *provided) { return ENTER(431, W(argc), W(argv), W(required), W(provided)); }
#pragma weak MPI_Finalize = PMPI_Finalize
int PMPI_Finalize(void) { return ENTER(432, 0); }
#pragma weak MPI_Initialized = PMPI_Initialized
int PMPI_Initialized(int *flag) { return answer_Initialized(flag) ? MPI_SUCCESS : ENTER(433, W(flag)); }
#pragma weak MPI_Finalized = PMPI_Finalized
int PMPI_Finalized(int *flag) { return answer_Finalized(flag) ? MPI_SUCCESS : ENTER(434, W(flag)); }
#pragma weak MPI_Query_thread = PMPI_Query_thread
int PMPI_Query_thread(int *provided) { return ENTER(435, W(provided)); }
#pragma weak MPI_Is_thread_main = PMPI_Is_thread_main
int PMPI_Is_thread_main(int *flag) { return ENTER(436, W(flag)); }
#pragma weak MPI_Abort = PMPI_Abort
int PMPI_Abort(MPI_Comm comm, int code) { return ENTER(437, W(comm), W(code)); }
#pragma weak MPI_Session_init = PMPI_Session_init
int PMPI_Session_init(MPI_Info info, MPI_Errhandler errhandler, MPI_Session *session) { return ENTER(438, W(info), W(errhandler), W(session)); }
#pragma weak MPI_Session_finalize = PMPI_Session_finalize
int PMPI_Session_finalize(MPI_Session *session) { return ENTER(439, W(session)); }
#pragma weak MPI_Session_get_info = PMPI_Session_get_info
int PMPI_Session_get_info(MPI_Session session, MPI_Info *info) { return ENTER(440, W(session), W(info)); }
#pragma weak MPI_Session_get_num_psets = PMPI_Session_get_num_psets
int PMPI_Session_get_num_psets(MPI_Session session, MPI_Info info, int *count) { return ENTER(441, W(session), W(info), W(count)); }
#pragma weak MPI_Session_get_nth_pset = PMPI_Session_get_nth_pset
int PMPI_Session_get_nth_pset(MPI_Session session, MPI_Info info, int n, int *length, char *name) { return ENTER(442, W(session), W(info), W(n), W(length), W(name)); }
#pragma weak MPI_Session_get_pset_info = PMPI_Session_get_pset_info
int PMPI_Session_get_pset_info(MPI_Session session, const char *pset, MPI_Info *info) { return ENTER(443, W(session), W(pset), W(info)); }
#pragma weak MPI_Comm_spawn = PMPI_Comm_spawn
int PMPI_Comm_spawn(const char *command, char *argv[], int maxprocs, MPI_Info info, int root, MPI_Comm comm, MPI_Comm *newcomm, int errcodes[]) { return ENTER(444, W(command), W(argv), W(maxprocs), W(info), W(root), W(comm), W(newcomm), W(errcodes)); }
#pragma weak MPI_Comm_spawn_multiple = PMPI_Comm_spawn_multiple
int PMPI_Comm_spawn_multiple(int count, char *commands[], char **argvs[], const int maxprocs[], const MPI_Info infos[], int root, MPI_Comm comm, MPI_Comm *newcomm, int errcodes[]) { return ENTER(445, W(count), W(commands), W(argvs), W(maxprocs), W(infos), W(root), W(comm), W(newcomm), W(errcodes)); }
#pragma weak MPI_Comm_get_parent = PMPI_Comm_get_parent
int PMPI_Comm_get_parent(MPI_Comm *parent) { return ENTER(446, W(parent)); }
#pragma weak MPI_Open_port = PMPI_Open_port
int PMPI_Open_port(MPI_Info info, char *port) { return ENTER(447, W(info), W(port)); }
#pragma weak MPI_Close_port = PMPI_Close_port
int PMPI_Close_port(const char *port) { return ENTER(448, W(port)); }
#pragma weak MPI_Comm_accept = PMPI_Comm_accept
int PMPI_Comm_accept(const char *port, MPI_Info info, int root, MPI_Comm comm, MPI_Comm *newcomm) { return ENTER(449, W(port), W(info), W(root), W(comm), W(newcomm)); }
#pragma weak MPI_Comm_connect = PMPI_Comm_connect
int PMPI_Comm_connect(const char *port, MPI_Info info, int root, MPI_Comm comm, MPI_Comm *newcomm) { return ENTER(450, W(port), W(info), W(root), W(comm), W(newcomm)); }
#pragma weak MPI_Comm_join = PMPI_Comm_join
int PMPI_Comm_join(int fd, MPI_Comm *newcomm) { return ENTER(451, W(fd), W(newcomm)); }
#pragma weak MPI_Publish_name = PMPI_Publish_name
int PMPI_Publish_name(const char *service, MPI_Info info, const char *port) { return ENTER(452, W(service), W(info), W(port)); }
#pragma weak MPI_Unpublish_name = PMPI_Unpublish_name
int PMPI_Unpublish_name(const char *service, MPI_Info info, const char *port) { return ENTER(453, W(service), W(info), W(port)); }
#pragma weak MPI_Lookup_name = PMPI_Lookup_name
int PMPI_Lookup_name(const char *service, MPI_Info info, char *port) { return ENTER(454, W(service), W(info), W(port)); }
#pragma weak MPI_Win_create = PMPI_Win_create
int PMPI_Win_create(void *base, MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm, MPI_Win *win) { return ENTER(455, W(base), W(size), W(disp_unit), W(info), W(comm), W(win)); }
#pragma weak MPI_Win_create_c = PMPI_Win_create_c
int PMPI_Win_create_c(void *base, MPI_Aint size, MPI_Aint disp_unit, MPI_Info info, MPI_Comm comm, MPI_Win *win) { return ENTER(456, W(base), W(size), W(disp_unit), W(info), W(comm), W(win)); }
#pragma weak MPI_Win_allocate = PMPI_Win_allocate
int PMPI_Win_allocate(MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm, void *base, MPI_Win *win) { return ENTER(457, W(size), W(disp_unit), W(info), W(comm), W(base), W(win)); }
#pragma weak MPI_Win_allocate_c = PMPI_Win_allocate_c
int PMPI_Win_allocate_c(MPI_Aint size, MPI_Aint disp_unit, MPI_Info info, MPI_Comm comm, void *base, MPI_Win *win) { return ENTER(458, W(size), W(disp_unit), W(info), W(comm), W(base), W(win)); }
#pragma weak MPI_Win_allocate_shared = PMPI_Win_allocate_shared
int PMPI_Win_allocate_shared(MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm, void *base, MPI_Win *win) { return ENTER(459, W(size), W(disp_unit), W(info), W(comm), W(base), W(win)); }
#pragma weak MPI_Win_allocate_shared_c = PMPI_Win_allocate_shared_c
int PMPI_Win_allocate_shared_c(MPI_Aint size, MPI_Aint disp_unit, MPI_Info info, MPI_Comm comm, void *base, MPI_Win *win) { return ENTER(460, W(size), W(disp_unit), W(info), W(comm), W(base), W(win)); }
#pragma weak MPI_Win_create_dynamic = PMPI_Win_create_dynamic
int PMPI_Win_create_dynamic(MPI_Info info, MPI_Comm comm, MPI_Win *win) { return ENTER(461, W(info), W(comm), W(win)); }
#pragma weak MPI_Win_shared_query = PMPI_Win_shared_query
int PMPI_Win_shared_query(MPI_Win win, int rank, MPI_Aint *size, int *disp_unit, void *base) { return ENTER(462, W(win), W(rank), W(size), W(disp_unit), W(base)); }
#pragma weak MPI_Win_shared_query_c = PMPI_Win_shared_query_c
int PMPI_Win_shared_query_c(MPI_Win win, int rank, MPI_Aint *size, MPI_Aint *disp_unit, void *base) { return ENTER(463, W(win), W(rank), W(size), W(disp_unit), W(base)); }
#pragma weak MPI_Win_attach = PMPI_Win_attach
int PMPI_Win_attach(MPI_Win win, void *base, MPI_Aint size) { return ENTER(464, W(win), W(base), W(size)); }
#pragma weak MPI_Win_detach = PMPI_Win_detach
int PMPI_Win_detach(MPI_Win win, const void *base) { return ENTER(465, W(win), W(base)); }
#pragma weak MPI_Win_free = PMPI_Win_free
int PMPI_Win_free(MPI_Win *win) { return ENTER(466, W(win)); }
#pragma weak MPI_Win_get_group = PMPI_Win_get_group
int PMPI_Win_get_group(MPI_Win win, MPI_Group *group) { return ENTER(467, W(win), W(group)); }
#pragma weak MPI_Win_get_info = PMPI_Win_get_info
int PMPI_Win_get_info(MPI_Win win, MPI_Info *info) { return ENTER(468, W(win), W(info)); }
#pragma weak MPI_Win_set_info = PMPI_Win_set_info
int PMPI_Win_set_info(MPI_Win win, MPI_Info info) { return ENTER(469, W(win), W(info)); }
#pragma weak MPI_Win_get_name = PMPI_Win_get_name
int PMPI_Win_get_name(MPI_Win win, char *name, int *length) { return ENTER(470, W(win), W(name), W(length)); }
#pragma weak MPI_Win_set_name = PMPI_Win_set_name
int PMPI_Win_set_name(MPI_Win win, const char *name) { return ENTER(471, W(win), W(name)); }
#pragma weak MPI_Put = PMPI_Put
int PMPI_Put(const void *origin_buf, int origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_type, MPI_Win win) { return answer_Put(origin_buf, origin_count, origin_type, target_rank, target_disp, target_count, target_type, win) ? MPI_SUCCESS : ENTER(472, W(origin_buf), W(origin_count), W(origin_type), W(target_rank), W(target_disp), W(target_count), W(target_type), W(win)); }
#pragma weak MPI_Put_c = PMPI_Put_c
int PMPI_Put_c(const void *origin_buf, MPI_Count origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_type, MPI_Win win) { return ENTER(473, W(origin_buf), W(origin_count), W(origin_type), W(target_rank), W(target_disp), W(target_count), W(target_type), W(win)); }
#pragma weak MPI_Rput = PMPI_Rput
int PMPI_Rput(const void *origin_buf, int origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_type, MPI_Win win, MPI_Request *request) { return ENTER(474, W(origin_buf), W(origin_count), W(origin_type), W(target_rank), W(target_disp), W(target_count), W(target_type), W(win), W(request)); }
#pragma weak MPI_Rput_c = PMPI_Rput_c
int PMPI_Rput_c(const void *origin_buf, MPI_Count origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_type, MPI_Win win, MPI_Request *request) { return ENTER(475, W(origin_buf), W(origin_count), W(origin_type), W(target_rank), W(target_disp), W(target_count), W(target_type), W(win), W(request)); }
#pragma weak MPI_Get = PMPI_Get
int PMPI_Get(void *origin_buf, int origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_type, MPI_Win win) { return answer_Get(origin_buf, origin_count, origin_type, target_rank, target_disp, target_count, target_type, win) ? MPI_SUCCESS : ENTER(476, W(origin_buf), W(origin_count), W(origin_type), W(target_rank), W(target_disp), W(target_count), W(target_type), W(win)); }
#pragma weak MPI_Get_c = PMPI_Get_c
int PMPI_Get_c(void *origin_buf, MPI_Count origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_type, MPI_Win win) { return ENTER(477, W(origin_buf), W(origin_count), W(origin_type), W(target_rank), W(target_disp), W(target_count), W(target_type), W(win)); }
#pragma weak MPI_Rget = PMPI_Rget
int PMPI_Rget(void *origin_buf, int origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_type, MPI_Win win, MPI_Request *request) { return ENTER(478, W(origin_buf), W(origin_count), W(origin_type), W(target_rank), W(target_disp), W(target_count), W(target_type), W(win), W(request)); }
#pragma weak MPI_Rget_c = PMPI_Rget_c
int PMPI_Rget_c(void *origin_buf, MPI_Count origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_type, MPI_Win win, MPI_Request *request) { return ENTER(479, W(origin_buf), W(origin_count), W(origin_type), W(target_rank), W(target_disp), W(target_count), W(target_type), W(win), W(request)); }
#pragma weak MPI_Accumulate = PMPI_Accumulate
int PMPI_Accumulate(const void *origin_buf, int origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_type, MPI_Op op, MPI_Win win) { return ENTER(480, W(origin_buf), W(origin_count), W(origin_type), W(target_rank), W(target_disp), W(target_count), W(target_type), W(op), W(win)); }
#pragma weak MPI_Accumulate_c = PMPI_Accumulate_c
int PMPI_Accumulate_c(const void *origin_buf, MPI_Count origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_type, MPI_Op op, MPI_Win win) { return ENTER(481, W(origin_buf), W(origin_count), W(origin_type), W(target_rank), W(target_disp), W(target_count), W(target_type), W(op), W(win)); }
#pragma weak MPI_Raccumulate = PMPI_Raccumulate
int PMPI_Raccumulate(const void *origin_buf, int origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_type, MPI_Op op, MPI_Win win, MPI_Request *request) { return ENTER(482, W(origin_buf), W(origin_count), W(origin_type), W(target_rank), W(target_disp), W(target_count), W(target_type), W(op), W(win), W(request)); }
#pragma weak MPI_Raccumulate_c = PMPI_Raccumulate_c
int PMPI_Raccumulate_c(const void *origin_buf, MPI_Count origin_count, MPI_Datatype origin_type, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_type, MPI_Op op, MPI_Win win, MPI_Request *request) { return ENTER(483, W(origin_buf), W(origin_count), W(origin_type), W(target_rank), W(target_disp), W(target_count), W(target_type), W(op), W(win), W(request)); }
#pragma weak MPI_Get_accumulate = PMPI_Get_accumulate
int PMPI_Get_accumulate(const void *origin_buf, int origin_count, MPI_Datatype origin_type, void *result_buf, int result_count, MPI_Datatype result_type, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_type, MPI_Op op, MPI_Win win) { return ENTER(484, W(origin_buf), W(origin_count), W(origin_type), W(result_buf), W(result_count), W(result_type), W(target_rank), W(target_disp), W(target_count), W(target_type), W(op), W(win)); }
#pragma weak MPI_Get_accumulate_c = PMPI_Get_accumulate_c
int PMPI_Get_accumulate_c(const void *origin_buf, MPI_Count origin_count, MPI_Datatype origin_type, void *result_buf, MPI_Count result_count, MPI_Datatype result_type, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_type, MPI_Op op, MPI_Win win) { return ENTER(485, W(origin_buf), W(origin_count), W(origin_type), W(result_buf), W(result_count), W(result_type), W(target_rank), W(target_disp), W(target_count), W(target_type), W(op), W(win)); }
#pragma weak MPI_Rget_accumulate = PMPI_Rget_accumulate
int PMPI_Rget_accumulate(const void *origin_buf, int origin_count, MPI_Datatype origin_type, void *result_buf, int result_count, MPI_Datatype result_type, int target_rank, MPI_Aint target_disp, int target_count, MPI_Datatype target_type, MPI_Op op, MPI_Win win, MPI_Request *request) { return ENTER(486, W(origin_buf), W(origin_count), W(origin_type), W(result_buf), W(result_count), W(result_type), W(target_rank), W(target_disp), W(target_count), W(target_type), W(op), W(win), W(request)); }
#pragma weak MPI_Rget_accumulate_c = PMPI_Rget_accumulate_c
int PMPI_Rget_accumulate_c(const void *origin_buf, MPI_Count origin_count, MPI_Datatype origin_type, void *result_buf, MPI_Count result_count, MPI_Datatype result_type, int target_rank, MPI_Aint target_disp, MPI_Count target_count, MPI_Datatype target_type, MPI_Op op, MPI_Win win, MPI_Request *request) { return ENTER(487, W(origin_buf), W(origin_count), W(origin_type), W(result_buf), W(result_count), W(result_type), W(target_rank), W(target_disp), W(target_count), W(target_type), W(op), W(win), W(request)); }
#pragma weak MPI_Fetch_and_op = PMPI_Fetch_and_op
int PMPI_Fetch_and_op(const void *origin, void *result, MPI_Datatype type, int rank, MPI_Aint disp, MPI_Op op, MPI_Win win) { return ENTER(488, W(origin), W(result), W(type), W(rank), W(disp), W(op), W(win)); }
#pragma weak MPI_Compare_and_swap = PMPI_Compare_and_swap
int PMPI_Compare_and_swap(const void *origin, const void *compare, void *result, MPI_Datatype type, int rank, MPI_Aint disp, MPI_Win win) { return ENTER(489, W(origin), W(compare), W(result), W(type), W(rank), W(disp), W(win)); }
#pragma weak MPI_Win_fence = PMPI_Win_fence
int PMPI_Win_fence(int assertion, MPI_Win win) { return ENTER(490, W(assertion), W(win)); }
#pragma weak MPI_Win_start = PMPI_Win_start
int PMPI_Win_start(MPI_Group group, int assertion, MPI_Win win) { return ENTER(491, W(group), W(assertion), W(win)); }
#pragma weak MPI_Win_post = PMPI_Win_post
int PMPI_Win_post(MPI_Group group, int assertion, MPI_Win win) { return ENTER(492, W(group), W(assertion), W(win)); }
#pragma weak MPI_Win_complete = PMPI_Win_complete
int PMPI_Win_complete(MPI_Win win) { return ENTER(493, W(win)); }
#pragma weak MPI_Win_wait = PMPI_Win_wait
int PMPI_Win_wait(MPI_Win win) { return ENTER(494, W(win)); }
#pragma weak MPI_Win_test = PMPI_Win_test
int PMPI_Win_test(MPI_Win win, int *flag) { return ENTER(495, W(win), W(flag)); }
#pragma weak MPI_Win_lock = PMPI_Win_lock
int PMPI_Win_lock(int lock_type, int rank, int assertion, MPI_Win win) { return ENTER(496, W(lock_type), W(rank), W(assertion), W(win)); }
#pragma weak MPI_Win_unlock = PMPI_Win_unlock
int PMPI_Win_unlock(int rank, MPI_Win win) { return ENTER(497, W(rank), W(win)); }
#pragma weak MPI_Win_lock_all = PMPI_Win_lock_all
int PMPI_Win_lock_all(int assertion, MPI_Win win) { return ENTER(498, W(assertion), W(win)); }
#pragma weak MPI_Win_unlock_all = PMPI_Win_unlock_all
int PMPI_Win_unlock_all(MPI_Win win) { return ENTER(499, W(win)); }
#pragma weak MPI_Win_flush = PMPI_Win_flush
int PMPI_Win_flush(int rank, MPI_Win win) { return answer_Win_flush(rank, win) ? MPI_SUCCESS : ENTER(500, W(rank), W(win)); }
#pragma weak MPI_Win_flush_local = PMPI_Win_flush_local
int PMPI_Win_flush_local(int rank, MPI_Win win) { return answer_Win_flush_local(rank, win) ? MPI_SUCCESS : ENTER(501, W(rank), W(win)); }
#pragma weak MPI_Win_flush_all = PMPI_Win_flush_all
int PMPI_Win_flush_all(MPI_Win win) { return ENTER(502, W(win)); }
#pragma weak MPI_Win_flush_local_all = PMPI_Win_flush_local_all
int PMPI_Win_flush_local_all(MPI_Win win) { return ENTER(503, W(win)); }
#pragma weak MPI_Win_sync = PMPI_Win_sync
int PMPI_Win_sync(MPI_Win win) { return ENTER(504, W(win)); }
#pragma weak MPI_File_open = PMPI_File_open
int PMPI_File_open(MPI_Comm comm, const char *name, int amode, MPI_Info info, MPI_File *file) { return ENTER(505, W(comm), W(name), W(amode), W(info), W(file)); }
#pragma weak MPI_File_close = PMPI_File_close
int PMPI_File_close(MPI_File *file) { return ENTER(506, W(file)); }
#pragma weak MPI_File_delete = PMPI_File_delete
int PMPI_File_delete(const char *name, MPI_Info info) { return ENTER(507, W(name), W(info)); }
#pragma weak MPI_File_set_size = PMPI_File_set_size
int PMPI_File_set_size(MPI_File file, MPI_Offset size) { return ENTER(508, W(file), W(size)); }
#pragma weak MPI_File_preallocate = PMPI_File_preallocate
int PMPI_File_preallocate(MPI_File file, MPI_Offset size) { return ENTER(509, W(file), W(size)); }
#pragma weak MPI_File_get_size = PMPI_File_get_size
int PMPI_File_get_size(MPI_File file, MPI_Offset *size) { return ENTER(510, W(file), W(size)); }
#pragma weak MPI_File_get_group = PMPI_File_get_group
int PMPI_File_get_group(MPI_File file, MPI_Group *group) { return ENTER(511, W(file), W(group)); }
#pragma weak MPI_File_get_amode = PMPI_File_get_amode
int PMPI_File_get_amode(MPI_File file, int *amode) { return ENTER(512, W(file), W(amode)); }
#pragma weak MPI_File_get_info = PMPI_File_get_info
int PMPI_File_get_info(MPI_File file, MPI_Info *info) { return ENTER(513, W(file), W(info)); }
#pragma weak MPI_File_set_info = PMPI_File_set_info
int PMPI_File_set_info(MPI_File file, MPI_Info info) { return ENTER(514, W(file), W(info)); }
#pragma weak MPI_File_set_view = PMPI_File_set_view
int PMPI_File_set_view(MPI_File file, MPI_Offset disp, MPI_Datatype etype, MPI_Datatype filetype, const char *datarep, MPI_Info info) { return ENTER(515, W(file), W(disp), W(etype), W(filetype), W(datarep), W(info)); }
#pragma weak MPI_File_get_view = PMPI_File_get_view
int PMPI_File_get_view(MPI_File file, MPI_Offset *disp, MPI_Datatype *etype, MPI_Datatype *filetype, char *datarep) { return ENTER(516, W(file), W(disp), W(etype), W(filetype), W(datarep)); }
#pragma weak MPI_File_get_type_extent = PMPI_File_get_type_extent
int PMPI_File_get_type_extent(MPI_File file, MPI_Datatype type, MPI_Aint *extent) { return ENTER(517, W(file), W(type), W(extent)); }
#pragma weak MPI_File_get_type_extent_c = PMPI_File_get_type_extent_c
int PMPI_File_get_type_extent_c(MPI_File file, MPI_Datatype type, MPI_Count *extent) { return ENTER(518, W(file), W(type), W(extent)); }
#pragma weak MPI_File_set_atomicity = PMPI_File_set_atomicity
int PMPI_File_set_atomicity(MPI_File file, int flag) { return ENTER(519, W(file), W(flag)); }
#pragma weak MPI_File_get_atomicity = PMPI_File_get_atomicity
int PMPI_File_get_atomicity(MPI_File file, int *flag) { return ENTER(520, W(file), W(flag)); }
#pragma weak MPI_File_sync = PMPI_File_sync
int PMPI_File_sync(MPI_File file) { return ENTER(521, W(file)); }
#pragma weak MPI_File_seek = PMPI_File_seek
int PMPI_File_seek(MPI_File file, MPI_Offset offset, int whence) { return ENTER(522, W(file), W(offset), W(whence)); }
#pragma weak MPI_File_seek_shared = PMPI_File_seek_shared
int PMPI_File_seek_shared(MPI_File file, MPI_Offset offset, int whence) { return ENTER(523, W(file), W(offset), W(whence)); }
#pragma weak MPI_File_get_position = PMPI_File_get_position
int PMPI_File_get_position(MPI_File file, MPI_Offset *offset) { return ENTER(524, W(file), W(offset)); }
#pragma weak MPI_File_get_position_shared = PMPI_File_get_position_shared
int PMPI_File_get_position_shared(MPI_File file, MPI_Offset *offset) { return ENTER(525, W(file), W(offset)); }
#pragma weak MPI_File_get_byte_offset = PMPI_File_get_byte_offset
int PMPI_File_get_byte_offset(MPI_File file, MPI_Offset offset, MPI_Offset *disp) { return ENTER(526, W(file), W(offset), W(disp)); }
#pragma weak MPI_Register_datarep = PMPI_Register_datarep
int PMPI_Register_datarep(const char *datarep, MPI_Datarep_conversion_function *read_fn, MPI_Datarep_conversion_function *write_fn, MPI_Datarep_extent_function *datarep_extent_function, void *state) { return ENTER(527, W(datarep), W(read_fn), W(write_fn), W(datarep_extent_function), W(state)); }
#pragma weak MPI_Register_datarep_c = PMPI_Register_datarep_c
int PMPI_Register_datarep_c(const char *datarep, MPI_Datarep_conversion_function_c *read_fn, MPI_Datarep_conversion_function_c *write_fn, MPI_Datarep_extent_function *datarep_extent_function, void *state) { return ENTER(528, W(datarep), W(read_fn), W(write_fn), W(datarep_extent_function), W(state)); }
#pragma weak MPI_File_read_at = PMPI_File_read_at
int PMPI_File_read_at(MPI_File file, MPI_Offset offset, void *buf, int count, MPI_Datatype type, MPI_Status *status) { return ENTER(529, W(file), W(offset), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_read_at_c = PMPI_File_read_at_c
int PMPI_File_read_at_c(MPI_File file, MPI_Offset offset, void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) { return ENTER(530, W(file), W(offset), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_iread_at = PMPI_File_iread_at
int PMPI_File_iread_at(MPI_File file, MPI_Offset offset, void *buf, int count, MPI_Datatype type, MPI_Request *request) { return ENTER(531, W(file), W(offset), W(buf), W(count), W(type), W(request)); }
#pragma weak MPI_File_iread_at_c = PMPI_File_iread_at_c
int PMPI_File_iread_at_c(MPI_File file, MPI_Offset offset, void *buf, MPI_Count count, MPI_Datatype type, MPI_Request *request) { return ENTER(532, W(file), W(offset), W(buf), W(count), W(type), W(request)); }
#pragma weak MPI_File_write_at = PMPI_File_write_at
int PMPI_File_write_at(MPI_File file, MPI_Offset offset, const void *buf, int count, MPI_Datatype type, MPI_Status *status) { return ENTER(533, W(file), W(offset), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_write_at_c = PMPI_File_write_at_c
int PMPI_File_write_at_c(MPI_File file, MPI_Offset offset, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) { return ENTER(534, W(file), W(offset), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_iwrite_at = PMPI_File_iwrite_at
int PMPI_File_iwrite_at(MPI_File file, MPI_Offset offset, const void *buf, int count, MPI_Datatype type, MPI_Request *request) { return ENTER(535, W(file), W(offset), W(buf), W(count), W(type), W(request)); }
#pragma weak MPI_File_iwrite_at_c = PMPI_File_iwrite_at_c
int PMPI_File_iwrite_at_c(MPI_File file, MPI_Offset offset, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Request *request) { return ENTER(536, W(file), W(offset), W(buf), W(count), W(type), W(request)); }
#pragma weak MPI_File_read_at_all = PMPI_File_read_at_all
int PMPI_File_read_at_all(MPI_File file, MPI_Offset offset, void *buf, int count, MPI_Datatype type, MPI_Status *status) { return ENTER(537, W(file), W(offset), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_read_at_all_c = PMPI_File_read_at_all_c
int PMPI_File_read_at_all_c(MPI_File file, MPI_Offset offset, void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) { return ENTER(538, W(file), W(offset), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_iread_at_all = PMPI_File_iread_at_all
int PMPI_File_iread_at_all(MPI_File file, MPI_Offset offset, void *buf, int count, MPI_Datatype type, MPI_Request *request) { return ENTER(539, W(file), W(offset), W(buf), W(count), W(type), W(request)); }
#pragma weak MPI_File_iread_at_all_c = PMPI_File_iread_at_all_c
int PMPI_File_iread_at_all_c(MPI_File file, MPI_Offset offset, void *buf, MPI_Count count, MPI_Datatype type, MPI_Request *request) { return ENTER(540, W(file), W(offset), W(buf), W(count), W(type), W(request)); }
#pragma weak MPI_File_read_at_all_begin = PMPI_File_read_at_all_begin
int PMPI_File_read_at_all_begin(MPI_File file, MPI_Offset offset, void *buf, int count, MPI_Datatype type) { return ENTER(541, W(file), W(offset), W(buf), W(count), W(type)); }
#pragma weak MPI_File_read_at_all_begin_c = PMPI_File_read_at_all_begin_c
int PMPI_File_read_at_all_begin_c(MPI_File file, MPI_Offset offset, void *buf, MPI_Count count, MPI_Datatype type) { return ENTER(542, W(file), W(offset), W(buf), W(count), W(type)); }
#pragma weak MPI_File_write_at_all = PMPI_File_write_at_all
int PMPI_File_write_at_all(MPI_File file, MPI_Offset offset, const void *buf, int count, MPI_Datatype type, MPI_Status *status) { return ENTER(543, W(file), W(offset), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_write_at_all_c = PMPI_File_write_at_all_c
int PMPI_File_write_at_all_c(MPI_File file, MPI_Offset offset, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) { return ENTER(544, W(file), W(offset), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_iwrite_at_all = PMPI_File_iwrite_at_all
int PMPI_File_iwrite_at_all(MPI_File file, MPI_Offset offset, const void *buf, int count, MPI_Datatype type, MPI_Request *request) { return ENTER(545, W(file), W(offset), W(buf), W(count), W(type), W(request)); }
#pragma weak MPI_File_iwrite_at_all_c = PMPI_File_iwrite_at_all_c
int PMPI_File_iwrite_at_all_c(MPI_File file, MPI_Offset offset, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Request *request) { return ENTER(546, W(file), W(offset), W(buf), W(count), W(type), W(request)); }
#pragma weak MPI_File_write_at_all_begin = PMPI_File_write_at_all_begin
int PMPI_File_write_at_all_begin(MPI_File file, MPI_Offset offset, const void *buf, int count, MPI_Datatype type) { return ENTER(547, W(file), W(offset), W(buf), W(count), W(type)); }
#pragma weak MPI_File_write_at_all_begin_c = PMPI_File_write_at_all_begin_c
int PMPI_File_write_at_all_begin_c(MPI_File file, MPI_Offset offset, const void *buf, MPI_Count count, MPI_Datatype type) { return ENTER(548, W(file), W(offset), W(buf), W(count), W(type)); }
#pragma weak MPI_File_read = PMPI_File_read
int PMPI_File_read(MPI_File file, void *buf, int count, MPI_Datatype type, MPI_Status *status) { return ENTER(549, W(file), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_read_c = PMPI_File_read_c
int PMPI_File_read_c(MPI_File file, void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) { return ENTER(550, W(file), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_iread = PMPI_File_iread
int PMPI_File_iread(MPI_File file, void *buf, int count, MPI_Datatype type, MPI_Request *request) { return ENTER(551, W(file), W(buf), W(count), W(type), W(request)); }
#pragma weak MPI_File_iread_c = PMPI_File_iread_c
int PMPI_File_iread_c(MPI_File file, void *buf, MPI_Count count, MPI_Datatype type, MPI_Request *request) { return ENTER(552, W(file), W(buf), W(count), W(type), W(request)); }
#pragma weak MPI_File_write = PMPI_File_write
int PMPI_File_write(MPI_File file, const void *buf, int count, MPI_Datatype type, MPI_Status *status) { return ENTER(553, W(file), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_write_c = PMPI_File_write_c
int PMPI_File_write_c(MPI_File file, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) { return ENTER(554, W(file), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_iwrite = PMPI_File_iwrite
int PMPI_File_iwrite(MPI_File file, const void *buf, int count, MPI_Datatype type, MPI_Request *request) { return ENTER(555, W(file), W(buf), W(count), W(type), W(request)); }
#pragma weak MPI_File_iwrite_c = PMPI_File_iwrite_c
int PMPI_File_iwrite_c(MPI_File file, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Request *request) { return ENTER(556, W(file), W(buf), W(count), W(type), W(request)); }
#pragma weak MPI_File_read_all = PMPI_File_read_all
int PMPI_File_read_all(MPI_File file, void *buf, int count, MPI_Datatype type, MPI_Status *status) { return ENTER(557, W(file), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_read_all_c = PMPI_File_read_all_c
int PMPI_File_read_all_c(MPI_File file, void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) { return ENTER(558, W(file), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_iread_all = PMPI_File_iread_all
int PMPI_File_iread_all(MPI_File file, void *buf, int count, MPI_Datatype type, MPI_Request *request) { return ENTER(559, W(file), W(buf), W(count), W(type), W(request)); }
#pragma weak MPI_File_iread_all_c = PMPI_File_iread_all_c
int PMPI_File_iread_all_c(MPI_File file, void *buf, MPI_Count count, MPI_Datatype type, MPI_Request *request) { return ENTER(560, W(file), W(buf), W(count), W(type), W(request)); }
#pragma weak MPI_File_read_all_begin = PMPI_File_read_all_begin
int PMPI_File_read_all_begin(MPI_File file, void *buf, int count, MPI_Datatype type) { return ENTER(561, W(file), W(buf), W(count), W(type)); }
#pragma weak MPI_File_read_all_begin_c = PMPI_File_read_all_begin_c
int PMPI_File_read_all_begin_c(MPI_File file, void *buf, MPI_Count count, MPI_Datatype type) { return ENTER(562, W(file), W(buf), W(count), W(type)); }
#pragma weak MPI_File_write_all = PMPI_File_write_all
int PMPI_File_write_all(MPI_File file, const void *buf, int count, MPI_Datatype type, MPI_Status *status) { return ENTER(563, W(file), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_write_all_c = PMPI_File_write_all_c
int PMPI_File_write_all_c(MPI_File file, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) { return ENTER(564, W(file), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_iwrite_all = PMPI_File_iwrite_all
int PMPI_File_iwrite_all(MPI_File file, const void *buf, int count, MPI_Datatype type, MPI_Request *request) { return ENTER(565, W(file), W(buf), W(count), W(type), W(request)); }
#pragma weak MPI_File_iwrite_all_c = PMPI_File_iwrite_all_c
int PMPI_File_iwrite_all_c(MPI_File file, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Request *request) { return ENTER(566, W(file), W(buf), W(count), W(type), W(request)); }
#pragma weak MPI_File_write_all_begin = PMPI_File_write_all_begin
int PMPI_File_write_all_begin(MPI_File file, const void *buf, int count, MPI_Datatype type) { return ENTER(567, W(file), W(buf), W(count), W(type)); }
#pragma weak MPI_File_write_all_begin_c = PMPI_File_write_all_begin_c
int PMPI_File_write_all_begin_c(MPI_File file, const void *buf, MPI_Count count, MPI_Datatype type) { return ENTER(568, W(file), W(buf), W(count), W(type)); }
#pragma weak MPI_File_read_shared = PMPI_File_read_shared
int PMPI_File_read_shared(MPI_File file, void *buf, int count, MPI_Datatype type, MPI_Status *status) { return ENTER(569, W(file), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_read_shared_c = PMPI_File_read_shared_c
int PMPI_File_read_shared_c(MPI_File file, void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) { return ENTER(570, W(file), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_iread_shared = PMPI_File_iread_shared
int PMPI_File_iread_shared(MPI_File file, void *buf, int count, MPI_Datatype type, MPI_Request *request) { return ENTER(571, W(file), W(buf), W(count), W(type), W(request)); }
#pragma weak MPI_File_iread_shared_c = PMPI_File_iread_shared_c
int PMPI_File_iread_shared_c(MPI_File file, void *buf, MPI_Count count, MPI_Datatype type, MPI_Request *request) { return ENTER(572, W(file), W(buf), W(count), W(type), W(request)); }
#pragma weak MPI_File_write_shared = PMPI_File_write_shared
int PMPI_File_write_shared(MPI_File file, const void *buf, int count, MPI_Datatype type, MPI_Status *status) { return ENTER(573, W(file), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_write_shared_c = PMPI_File_write_shared_c
int PMPI_File_write_shared_c(MPI_File file, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) { return ENTER(574, W(file), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_iwrite_shared = PMPI_File_iwrite_shared
int PMPI_File_iwrite_shared(MPI_File file, const void *buf, int count, MPI_Datatype type, MPI_Request *request) { return ENTER(575, W(file), W(buf), W(count), W(type), W(request)); }
#pragma weak MPI_File_iwrite_shared_c = PMPI_File_iwrite_shared_c
int PMPI_File_iwrite_shared_c(MPI_File file, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Request *request) { return ENTER(576, W(file), W(buf), W(count), W(type), W(request)); }
#pragma weak MPI_File_read_ordered = PMPI_File_read_ordered
int PMPI_File_read_ordered(MPI_File file, void *buf, int count, MPI_Datatype type, MPI_Status *status) { return ENTER(577, W(file), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_read_ordered_c = PMPI_File_read_ordered_c
int PMPI_File_read_ordered_c(MPI_File file, void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) { return ENTER(578, W(file), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_read_ordered_begin = PMPI_File_read_ordered_begin
int PMPI_File_read_ordered_begin(MPI_File file, void *buf, int count, MPI_Datatype type) { return ENTER(579, W(file), W(buf), W(count), W(type)); }
#pragma weak MPI_File_read_ordered_begin_c = PMPI_File_read_ordered_begin_c
int PMPI_File_read_ordered_begin_c(MPI_File file, void *buf, MPI_Count count, MPI_Datatype type) { return ENTER(580, W(file), W(buf), W(count), W(type)); }
#pragma weak MPI_File_write_ordered = PMPI_File_write_ordered
int PMPI_File_write_ordered(MPI_File file, const void *buf, int count, MPI_Datatype type, MPI_Status *status) { return ENTER(581, W(file), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_write_ordered_c = PMPI_File_write_ordered_c
int PMPI_File_write_ordered_c(MPI_File file, const void *buf, MPI_Count count, MPI_Datatype type, MPI_Status *status) { return ENTER(582, W(file), W(buf), W(count), W(type), W(status)); }
#pragma weak MPI_File_write_ordered_begin = PMPI_File_write_ordered_begin
int PMPI_File_write_ordered_begin(MPI_File file, const void *buf, int count, MPI_Datatype type) { return ENTER(583, W(file), W(buf), W(count), W(type)); }
#pragma weak MPI_File_write_ordered_begin_c = PMPI_File_write_ordered_begin_c
int PMPI_File_write_ordered_begin_c(MPI_File file, const void *buf, MPI_Count count, MPI_Datatype type) { return ENTER(584, W(file), W(buf), W(count), W(type)); }
#pragma weak MPI_File_read_at_all_end = PMPI_File_read_at_all_end
int PMPI_File_read_at_all_end(MPI_File file, void *buf, MPI_Status *status) { return ENTER(585, W(file), W(buf), W(status)); }
#pragma weak MPI_File_write_at_all_end = PMPI_File_write_at_all_end
int PMPI_File_write_at_all_end(MPI_File file, const void *buf, MPI_Status *status) { return ENTER(586, W(file), W(buf), W(status)); }
#pragma weak MPI_File_read_all_end = PMPI_File_read_all_end
int PMPI_File_read_all_end(MPI_File file, void *buf, MPI_Status *status) { return ENTER(587, W(file), W(buf), W(status)); }
#pragma weak MPI_File_write_all_end = PMPI_File_write_all_end
int PMPI_File_write_all_end(MPI_File file, const void *buf, MPI_Status *status) { return ENTER(588, W(file), W(buf), W(status)); }
#pragma weak MPI_File_read_ordered_end = PMPI_File_read_ordered_end
int PMPI_File_read_ordered_end(MPI_File file, void *buf, MPI_Status *status) { return ENTER(589, W(file), W(buf), W(status)); }
#pragma weak MPI_File_write_ordered_end = PMPI_File_write_ordered_end
int PMPI_File_write_ordered_end(MPI_File file, const void *buf, MPI_Status *status) { return ENTER(590, W(file), W(buf), W(status)); }
#pragma weak MPI_Comm_toint = PMPI_Comm_toint
int PMPI_Comm_toint(MPI_Comm handle) { return (int)(intptr_t)handle; }
#pragma weak MPI_Errhandler_toint = PMPI_Errhandler_toint
int PMPI_Errhandler_toint(MPI_Errhandler handle) { return (int)(intptr_t)handle; }
#pragma weak MPI_File_toint = PMPI_File_toint
int PMPI_File_toint(MPI_File handle) { return (int)(intptr_t)handle; }
#pragma weak MPI_Group_toint = PMPI_Group_toint
int PMPI_Group_toint(MPI_Group handle) { return (int)(intptr_t)handle; }
#pragma weak MPI_Info_toint = PMPI_Info_toint
int PMPI_Info_toint(MPI_Info handle) { return (int)(intptr_t)handle; }
#pragma weak MPI_Message_toint = PMPI_Message_toint
int PMPI_Message_toint(MPI_Message handle) { return (int)(intptr_t)handle; }
#pragma weak MPI_Op_toint = PMPI_Op_toint
int PMPI_Op_toint(MPI_Op handle) { return (int)(intptr_t)handle; }
#pragma weak MPI_Request_toint = PMPI_Request_toint
int PMPI_Request_toint(MPI_Request handle) { return (int)(intptr_t)handle; }
#pragma weak MPI_Session_toint = PMPI_Session_toint
int PMPI_Session_toint(MPI_Session handle) { return (int)(intptr_t)handle; }
#pragma weak MPI_Type_toint = PMPI_Type_toint
int PMPI_Type_toint(MPI_Datatype handle) { return (int)(intptr_t)handle; }
#pragma weak MPI_Win_toint = PMPI_Win_toint
int PMPI_Win_toint(MPI_Win handle) { return (int)(intptr_t)handle; }
#pragma weak MPI_Comm_fromint = PMPI_Comm_fromint
MPI_Comm PMPI_Comm_fromint(int n) { return (MPI_Comm)(intptr_t)n; }
#pragma weak MPI_Errhandler_fromint = PMPI_Errhandler_fromint
MPI_Errhandler PMPI_Errhandler_fromint(int n) { return (MPI_Errhandler)(intptr_t)n; }
#pragma weak MPI_File_fromint = PMPI_File_fromint
MPI_File PMPI_File_fromint(int n) { return (MPI_File)(intptr_t)n; }
#pragma weak MPI_Group_fromint = PMPI_Group_fromint
MPI_Group PMPI_Group_fromint(int n) { return (MPI_Group)(intptr_t)n; }
#pragma weak MPI_Info_fromint = PMPI_Info_fromint
MPI_Info PMPI_Info_fromint(int n) { return (MPI_Info)(intptr_t)n; }
#pragma weak MPI_Message_fromint = PMPI_Message_fromint
MPI_Message PMPI_Message_fromint(int n) { return (MPI_Message)(intptr_t)n; }
#pragma weak MPI_Op_fromint = PMPI_Op_fromint
MPI_Op PMPI_Op_fromint(int n) { return (MPI_Op)(intptr_t)n; }
#pragma weak MPI_Request_fromint = PMPI_Request_fromint
MPI_Request PMPI_Request_fromint(int n) { return (MPI_Request)(intptr_t)n; }
#pragma weak MPI_Session_fromint = PMPI_Session_fromint
MPI_Session PMPI_Session_fromint(int n) { return (MPI_Session)(intptr_t)n; }
#pragma weak MPI_Type_fromint = PMPI_Type_fromint
MPI_Datatype PMPI_Type_fromint(int n) { return (MPI_Datatype)(intptr_t)n; }
#pragma weak MPI_Win_fromint = PMPI_Win_fromint
MPI_Win PMPI_Win_fromint(int n) { return (MPI_Win)(intptr_t)n; }
#pragma weak MPIX_Comm_revoke = PMPIX_Comm_revoke
int PMPIX_Comm_revoke(MPI_Comm comm) { return ENTER(613, W(comm)); }
#pragma weak MPIX_Comm_is_revoked = PMPIX_Comm_is_revoked
int PMPIX_Comm_is_revoked(MPI_Comm comm, int *flag) { return ENTER(614, W(comm), W(flag)); }
#pragma weak MPIX_Comm_get_failed = PMPIX_Comm_get_failed
int PMPIX_Comm_get_failed(MPI_Comm comm, MPI_Group *failed) { return ENTER(615, W(comm), W(failed)); }
#pragma weak MPIX_Comm_ack_failed = PMPIX_Comm_ack_failed
int PMPIX_Comm_ack_failed(MPI_Comm comm, int num_to_ack, int *num_acked) { return ENTER(616, W(comm), W(num_to_ack), W(num_acked)); }
#pragma weak MPIX_Comm_failure_ack = PMPIX_Comm_failure_ack
int PMPIX_Comm_failure_ack(MPI_Comm comm) { return ENTER(617, W(comm)); }
#pragma weak MPIX_Comm_failure_get_acked = PMPIX_Comm_failure_get_acked
int PMPIX_Comm_failure_get_acked(MPI_Comm comm, MPI_Group *failed) { return ENTER(618, W(comm), W(failed)); }
#pragma weak MPIX_Comm_agree = PMPIX_Comm_agree
int PMPIX_Comm_agree(MPI_Comm comm, int *flag) { return ENTER(619, W(comm), W(flag)); }
#pragma weak MPIX_Comm_iagree = PMPIX_Comm_iagree
int PMPIX_Comm_iagree(MPI_Comm comm, int *flag, MPI_Request *request) { return ENTER(620, W(comm), W(flag), W(request)); }
#pragma weak MPIX_Comm_shrink = PMPIX_Comm_shrink
int PMPIX_Comm_shrink(MPI_Comm comm, MPI_Comm *newcomm) { return ENTER(621, W(comm), W(newcomm)); }
#pragma weak MPIX_Comm_ishrink = PMPIX_Comm_ishrink
int PMPIX_Comm_ishrink(MPI_Comm comm, MPI_Comm *newcomm, MPI_Request *request) { return ENTER(622, W(comm), W(newcomm), W(request)); }
#pragma weak MPI_Address = PMPI_Address
int PMPI_Address(void *location, MPI_Aint *address) { return ENTER(623, W(location), W(address)); }
#pragma weak MPI_Errhandler_create = PMPI_Errhandler_create
int PMPI_Errhandler_create(MPI_Comm_errhandler_function *comm_errhandler_function, MPI_Errhandler *errhandler) { return ENTER(624, W(comm_errhandler_function), W(errhandler)); }
#pragma weak MPI_Errhandler_set = PMPI_Errhandler_set
int PMPI_Errhandler_set(MPI_Comm comm, MPI_Errhandler errhandler) { return ENTER(625, W(comm), W(errhandler)); }
#pragma weak MPI_Errhandler_get = PMPI_Errhandler_get
int PMPI_Errhandler_get(MPI_Comm comm, MPI_Errhandler *errhandler) { return ENTER(626, W(comm), W(errhandler)); }
#pragma weak MPI_Type_lb = PMPI_Type_lb
int PMPI_Type_lb(MPI_Datatype type, MPI_Aint *result) { return ENTER(627, W(type), W(result)); }
#pragma weak MPI_Type_ub = PMPI_Type_ub
int PMPI_Type_ub(MPI_Datatype type, MPI_Aint *result) { return ENTER(628, W(type), W(result)); }
#pragma weak MPI_Type_extent = PMPI_Type_extent
int PMPI_Type_extent(MPI_Datatype type, MPI_Aint *result) { return ENTER(629, W(type), W(result)); }
#pragma weak MPI_Type_hvector = PMPI_Type_hvector
int PMPI_Type_hvector(int count, int blocklength, MPI_Aint stride, MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(630, W(count), W(blocklength), W(stride), W(type), W(newtype)); }
#pragma weak MPI_Type_hindexed = PMPI_Type_hindexed
int PMPI_Type_hindexed(int count, const int blocklengths[], const MPI_Aint displacements[], MPI_Datatype type, MPI_Datatype *newtype) { return ENTER(631, W(count), W(blocklengths), W(displacements), W(type), W(newtype)); }
#pragma weak MPI_Type_struct = PMPI_Type_struct
int PMPI_Type_struct(int count, const int blocklengths[], const MPI_Aint displacements[], const MPI_Datatype types[], MPI_Datatype *newtype) { return ENTER(632, W(count), W(blocklengths), W(displacements), W(types), W(newtype)); }
#pragma weak MPIX_Fortran_Comm_create_keyval = PMPIX_Fortran_Comm_create_keyval
int PMPIX_Fortran_Comm_create_keyval(void *copy, void *erase, const void *callbacks, int *keyval) { return ENTER(633, W(copy), W(erase), W(callbacks), W(keyval)); }
#pragma weak MPIX_Fortran_Type_create_keyval = PMPIX_Fortran_Type_create_keyval
int PMPIX_Fortran_Type_create_keyval(void *copy, void *erase, const void *callbacks, int *keyval) { return ENTER(634, W(copy), W(erase), W(callbacks), W(keyval)); }
#pragma weak MPIX_Fortran_Win_create_keyval = PMPIX_Fortran_Win_create_keyval
int PMPIX_Fortran_Win_create_keyval(void *copy, void *erase, const void *callbacks, int *keyval) { return ENTER(635, W(copy), W(erase), W(callbacks), W(keyval)); }
#pragma weak MPIX_Fortran_Comm_set_attr = PMPIX_Fortran_Comm_set_attr
int PMPIX_Fortran_Comm_set_attr(MPI_Comm comm, int keyval, MPI_Aint value) { return ENTER(636, W(comm), W(keyval), W(value)); }
#pragma weak MPIX_Fortran_Type_set_attr = PMPIX_Fortran_Type_set_attr
int PMPIX_Fortran_Type_set_attr(MPI_Datatype type, int keyval, MPI_Aint value) { return ENTER(637, W(type), W(keyval), W(value)); }
#pragma weak MPIX_Fortran_Win_set_attr = PMPIX_Fortran_Win_set_attr
int PMPIX_Fortran_Win_set_attr(MPI_Win win, int keyval, MPI_Aint value) { return ENTER(638, W(win), W(keyval), W(value)); }
#pragma weak MPIX_Fortran_Comm_get_attr = PMPIX_Fortran_Comm_get_attr
int PMPIX_Fortran_Comm_get_attr(MPI_Comm comm, int keyval, void *value, int *flag) { return ENTER(639, W(comm), W(keyval), W(value), W(flag)); }
#pragma weak MPIX_Fortran_Type_get_attr = PMPIX_Fortran_Type_get_attr
int PMPIX_Fortran_Type_get_attr(MPI_Datatype type, int keyval, void *value, int *flag) { return ENTER(640, W(type), W(keyval), W(value), W(flag)); }
#pragma weak MPIX_Fortran_Win_get_attr = PMPIX_Fortran_Win_get_attr
int PMPIX_Fortran_Win_get_attr(MPI_Win win, int keyval, void *value, int *flag) { return ENTER(641, W(win), W(keyval), W(value), W(flag)); }
#pragma weak MPIX_Fortran_Comm_get_peers = PMPIX_Fortran_Comm_get_peers
int PMPIX_Fortran_Comm_get_peers(MPI_Comm comm, void *peers) { return ENTER(642, W(comm), W(peers)); }
#pragma weak MPIX_Fortran_Type_create_section = PMPIX_Fortran_Type_create_section
int PMPIX_Fortran_Type_create_section(const void *section, int partitions, MPI_Count count, MPI_Datatype type, int may_stage, MPI_Datatype *newtype) { return ENTER(643, W(section), W(partitions), W(count), W(type), W(may_stage), W(newtype)); }
#pragma weak MPIX_Fortran_Bound_copy = PMPIX_Fortran_Bound_copy
int PMPIX_Fortran_Bound_copy(const void *copy, MPI_Aint bytes) { return ENTER(644, W(copy), W(bytes)); }
#pragma weak MPIX_Fortran_Request_watch = PMPIX_Fortran_Request_watch
int PMPIX_Fortran_Request_watch(MPI_Request request, void *function, void *data) { return ENTER(645, W(request), W(function), W(data)); }
#pragma weak MPIX_Fortran_Refuse_buffer = PMPIX_Fortran_Refuse_buffer
int PMPIX_Fortran_Refuse_buffer(int object, const char *call, const char *why) { return ENTER(646, W(object), W(call), W(why)); }
#pragma weak MPI_T_init_thread = PMPI_T_init_thread
int PMPI_T_init_thread(int required, int *provided) { return ENTER(647, W(required), W(provided)); }
#pragma weak MPI_T_finalize = PMPI_T_finalize
int PMPI_T_finalize(void) { return ENTER(648, 0); }
#pragma weak MPI_T_cvar_get_num = PMPI_T_cvar_get_num
int PMPI_T_cvar_get_num(int *count) { return ENTER(649, W(count)); }
#pragma weak MPI_T_cvar_get_index = PMPI_T_cvar_get_index
int PMPI_T_cvar_get_index(const char *name, int *indx) { return ENTER(650, W(name), W(indx)); }
#pragma weak MPI_T_cvar_get_info = PMPI_T_cvar_get_info
int PMPI_T_cvar_get_info(int indx, char *name_text, int *name_length, int *verbosity, MPI_Datatype *type, MPI_T_enum *enumeration, char *desc_text, int *desc_length, int *bind, int *scope) { return ENTER(651, W(indx), W(name_text), W(name_length), W(verbosity), W(type), W(enumeration), W(desc_text), W(desc_length), W(bind), W(scope)); }
#pragma weak MPI_T_cvar_handle_alloc = PMPI_T_cvar_handle_alloc
int PMPI_T_cvar_handle_alloc(int indx, void *object, MPI_T_cvar_handle *handle, int *count) { return ENTER(652, W(indx), W(object), W(handle), W(count)); }
#pragma weak MPI_T_cvar_handle_free = PMPI_T_cvar_handle_free
int PMPI_T_cvar_handle_free(MPI_T_cvar_handle *handle) { return ENTER(653, W(handle)); }
#pragma weak MPI_T_cvar_read = PMPI_T_cvar_read
int PMPI_T_cvar_read(MPI_T_cvar_handle handle, void *buf) { return ENTER(654, W(handle), W(buf)); }
#pragma weak MPI_T_cvar_write = PMPI_T_cvar_write
int PMPI_T_cvar_write(MPI_T_cvar_handle handle, const void *buf) { return ENTER(655, W(handle), W(buf)); }
#pragma weak MPI_T_category_get_num = PMPI_T_category_get_num
int PMPI_T_category_get_num(int *count) { return ENTER(656, W(count)); }
#pragma weak MPI_T_category_changed = PMPI_T_category_changed
int PMPI_T_category_changed(int *stamp) { return ENTER(657, W(stamp)); }
#pragma weak MPI_T_category_get_index = PMPI_T_category_get_index
int PMPI_T_category_get_index(const char *name, int *indx) { return ENTER(658, W(name), W(indx)); }
#pragma weak MPI_T_category_get_info = PMPI_T_category_get_info
int PMPI_T_category_get_info(int indx, char *name_text, int *name_length, char *desc_text, int *desc_length, int *cvars, int *pvars, int *categories) { return ENTER(659, W(indx), W(name_text), W(name_length), W(desc_text), W(desc_length), W(cvars), W(pvars), W(categories)); }
#pragma weak MPI_T_category_get_num_events = PMPI_T_category_get_num_events
int PMPI_T_category_get_num_events(int indx, int *count) { return ENTER(660, W(indx), W(count)); }
#pragma weak MPI_T_category_get_cvars = PMPI_T_category_get_cvars
int PMPI_T_category_get_cvars(int indx, int len, int indices[]) { return ENTER(661, W(indx), W(len), W(indices)); }
#pragma weak MPI_T_category_get_pvars = PMPI_T_category_get_pvars
int PMPI_T_category_get_pvars(int indx, int len, int indices[]) { return ENTER(662, W(indx), W(len), W(indices)); }
#pragma weak MPI_T_category_get_events = PMPI_T_category_get_events
int PMPI_T_category_get_events(int indx, int len, int indices[]) { return ENTER(663, W(indx), W(len), W(indices)); }
#pragma weak MPI_T_category_get_categories = PMPI_T_category_get_categories
int PMPI_T_category_get_categories(int indx, int len, int indices[]) { return ENTER(664, W(indx), W(len), W(indices)); }
#pragma weak MPI_T_pvar_get_num = PMPI_T_pvar_get_num
int PMPI_T_pvar_get_num(int *count) { return ENTER(665, W(count)); }
#pragma weak MPI_T_event_get_num = PMPI_T_event_get_num
int PMPI_T_event_get_num(int *count) { return ENTER(666, W(count)); }
#pragma weak MPI_T_source_get_num = PMPI_T_source_get_num
int PMPI_T_source_get_num(int *count) { return ENTER(667, W(count)); }
#pragma weak MPI_T_pvar_session_create = PMPI_T_pvar_session_create
int PMPI_T_pvar_session_create(MPI_T_pvar_session *session) { return ENTER(668, W(session)); }
#pragma weak MPI_T_pvar_session_free = PMPI_T_pvar_session_free
int PMPI_T_pvar_session_free(MPI_T_pvar_session *session) { return ENTER(669, W(session)); }
#pragma weak MPI_T_pvar_start = PMPI_T_pvar_start
int PMPI_T_pvar_start(MPI_T_pvar_session session, MPI_T_pvar_handle handle) { return ENTER(670, W(session), W(handle)); }
#pragma weak MPI_T_pvar_stop = PMPI_T_pvar_stop
int PMPI_T_pvar_stop(MPI_T_pvar_session session, MPI_T_pvar_handle handle) { return ENTER(671, W(session), W(handle)); }
#pragma weak MPI_T_pvar_reset = PMPI_T_pvar_reset
int PMPI_T_pvar_reset(MPI_T_pvar_session session, MPI_T_pvar_handle handle) { return ENTER(672, W(session), W(handle)); }
#pragma weak MPI_T_pvar_read = PMPI_T_pvar_read
int PMPI_T_pvar_read(MPI_T_pvar_session session, MPI_T_pvar_handle handle, void *buf) { return ENTER(673, W(session), W(handle), W(buf)); }
#pragma weak MPI_T_pvar_readreset = PMPI_T_pvar_readreset
int PMPI_T_pvar_readreset(MPI_T_pvar_session session, MPI_T_pvar_handle handle, void *buf) { return ENTER(674, W(session), W(handle), W(buf)); }
#pragma weak MPI_T_pvar_write = PMPI_T_pvar_write
int PMPI_T_pvar_write(MPI_T_pvar_session session, MPI_T_pvar_handle handle, const void *buf) { return ENTER(675, W(session), W(handle), W(buf)); }
#pragma weak MPI_T_pvar_handle_free = PMPI_T_pvar_handle_free
int PMPI_T_pvar_handle_free(MPI_T_pvar_session session, MPI_T_pvar_handle *handle) { return ENTER(676, W(session), W(handle)); }
#pragma weak MPI_T_pvar_handle_alloc = PMPI_T_pvar_handle_alloc
int PMPI_T_pvar_handle_alloc(MPI_T_pvar_session session, int indx, void *object, MPI_T_pvar_handle *handle, int *count) { return ENTER(677, W(session), W(indx), W(object), W(handle), W(count)); }
#pragma weak MPI_T_pvar_get_index = PMPI_T_pvar_get_index
int PMPI_T_pvar_get_index(const char *name, int var_class, int *indx) { return ENTER(678, W(name), W(var_class), W(indx)); }
#pragma weak MPI_T_pvar_get_info = PMPI_T_pvar_get_info
int PMPI_T_pvar_get_info(int indx, char *name_text, int *name_length, int *verbosity, int *var_class, MPI_Datatype *type, MPI_T_enum *enumeration, char *desc_text, int *desc_length, int *bind, int *readonly, int *continuous, int *atomic) { return ENTER(679, W(indx), W(name_text), W(name_length), W(verbosity), W(var_class), W(type), W(enumeration), W(desc_text), W(desc_length), W(bind), W(readonly), W(continuous), W(atomic)); }
#pragma weak MPI_T_enum_get_info = PMPI_T_enum_get_info
int PMPI_T_enum_get_info(MPI_T_enum enumeration, int *count, char *name_text, int *name_length) { return ENTER(680, W(enumeration), W(count), W(name_text), W(name_length)); }
#pragma weak MPI_T_enum_get_item = PMPI_T_enum_get_item
int PMPI_T_enum_get_item(MPI_T_enum enumeration, int indx, int *value, char *name_text, int *name_length) { return ENTER(681, W(enumeration), W(indx), W(value), W(name_text), W(name_length)); }
#pragma weak MPI_T_source_get_info = PMPI_T_source_get_info
int PMPI_T_source_get_info(int indx, char *name_text, int *name_length, char *desc_text, int *desc_length, MPI_T_source_order *ordering, MPI_Count *ticks_per_second, MPI_Count *max_ticks, MPI_Info *info) { return ENTER(682, W(indx), W(name_text), W(name_length), W(desc_text), W(desc_length), W(ordering), W(ticks_per_second), W(max_ticks), W(info)); }
#pragma weak MPI_T_source_get_timestamp = PMPI_T_source_get_timestamp
int PMPI_T_source_get_timestamp(int indx, MPI_Count *timestamp) { return ENTER(683, W(indx), W(timestamp)); }
#pragma weak MPI_T_event_get_index = PMPI_T_event_get_index
int PMPI_T_event_get_index(const char *name, int *indx) { return ENTER(684, W(name), W(indx)); }
#pragma weak MPI_T_event_get_info = PMPI_T_event_get_info
int PMPI_T_event_get_info(int indx, char *name_text, int *name_length, int *verbosity, MPI_Datatype types[], MPI_Aint displacements[], int *elements, MPI_T_enum *enumeration, MPI_Info *info, char *desc_text, int *desc_length, int *bind) { return ENTER(685, W(indx), W(name_text), W(name_length), W(verbosity), W(types), W(displacements), W(elements), W(enumeration), W(info), W(desc_text), W(desc_length), W(bind)); }
#pragma weak MPI_T_event_handle_alloc = PMPI_T_event_handle_alloc
int PMPI_T_event_handle_alloc(int indx, void *object, MPI_Info info, MPI_T_event_registration *registration) { return ENTER(686, W(indx), W(object), W(info), W(registration)); }
#pragma weak MPI_T_event_handle_free = PMPI_T_event_handle_free
int PMPI_T_event_handle_free(MPI_T_event_registration registration, void *data, MPI_T_event_free_cb_function *t_event_free_cb_function) { return ENTER(687, W(registration), W(data), W(t_event_free_cb_function)); }
#pragma weak MPI_T_event_handle_get_info = PMPI_T_event_handle_get_info
int PMPI_T_event_handle_get_info(MPI_T_event_registration registration, MPI_Info *info) { return ENTER(688, W(registration), W(info)); }
#pragma weak MPI_T_event_handle_set_info = PMPI_T_event_handle_set_info
int PMPI_T_event_handle_set_info(MPI_T_event_registration registration, MPI_Info info) { return ENTER(689, W(registration), W(info)); }
#pragma weak MPI_T_event_callback_get_info = PMPI_T_event_callback_get_info
int PMPI_T_event_callback_get_info(MPI_T_event_registration registration, MPI_T_cb_safety safety, MPI_Info *info) { return ENTER(690, W(registration), W(safety), W(info)); }
#pragma weak MPI_T_event_callback_set_info = PMPI_T_event_callback_set_info
int PMPI_T_event_callback_set_info(MPI_T_event_registration registration, MPI_T_cb_safety safety, MPI_Info info) { return ENTER(691, W(registration), W(safety), W(info)); }
#pragma weak MPI_T_event_register_callback = PMPI_T_event_register_callback
int PMPI_T_event_register_callback(MPI_T_event_registration registration, MPI_T_cb_safety safety, MPI_Info info, void *data, MPI_T_event_cb_function *t_event_cb_function) { return ENTER(692, W(registration), W(safety), W(info), W(data), W(t_event_cb_function)); }
#pragma weak MPI_T_event_set_dropped_handler = PMPI_T_event_set_dropped_handler
int PMPI_T_event_set_dropped_handler(MPI_T_event_registration registration, MPI_T_event_dropped_cb_function *t_event_dropped_cb_function) { return ENTER(693, W(registration), W(t_event_dropped_cb_function)); }
#pragma weak MPI_T_event_read = PMPI_T_event_read
int PMPI_T_event_read(MPI_T_event_instance event, int element, void *buffer) { return ENTER(694, W(event), W(element), W(buffer)); }
#pragma weak MPI_T_event_copy = PMPI_T_event_copy
int PMPI_T_event_copy(MPI_T_event_instance event, void *buffer) { return ENTER(695, W(event), W(buffer)); }
#pragma weak MPI_T_event_get_source = PMPI_T_event_get_source
int PMPI_T_event_get_source(MPI_T_event_instance event, int *source) { return ENTER(696, W(event), W(source)); }
#pragma weak MPI_T_event_get_timestamp = PMPI_T_event_get_timestamp
int PMPI_T_event_get_timestamp(MPI_T_event_instance event, MPI_Count *timestamp) { return ENTER(697, W(event), W(timestamp)); }
