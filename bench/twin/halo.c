// Kernels that exchange halos.
#include "twin.h"

enum { SIDES = 6, EDGE = 48 };

static MPI_Datatype inner, ghost; // the faces of the array that are sent and received

// neighbor is where the message of a side goes. It comes from neighbor(side + 1).
static int neighbor(int side) { return side % 2 ? left : right; }

static void halo(long i) {
    for (int k = 0; k < SIDES; k++) MPI_Irecv((char *)recvbuf + k * n, n, MPI_BYTE, neighbor(k + 1), k, WORLD, &requests[k]);
    for (int k = 0; k < SIDES; k++) MPI_Isend((char *)sendbuf + k * n, n, MPI_BYTE, neighbor(k), k, WORLD, &requests[SIDES + k]);
    MPI_Waitall(2 * SIDES, requests, no_statuses);
}

static void init_halo(void) {
    for (int k = 0; k < SIDES; k++) {
        MPI_Recv_init((char *)recvbuf + k * n, n, MPI_BYTE, neighbor(k + 1), k, WORLD, &requests[k]);
        MPI_Send_init((char *)sendbuf + k * n, n, MPI_BYTE, neighbor(k), k, WORLD, &requests[SIDES + k]);
    }
}

static void free_halo(void) {
    for (int k = 0; k < 2 * SIDES; k++) MPI_Request_free(&requests[k]);
}

static void start_halo(long i) {
    MPI_Startall(2 * SIDES, requests);
    MPI_Waitall(2 * SIDES, requests, no_statuses);
}

// face_at returns a face across the fastest axis, so that no two of its elements touch.
static MPI_Datatype face_at(int x) {
    MPI_Datatype type;
    MPI_Type_create_subarray(3, (int[]){EDGE, EDGE, EDGE}, (int[]){EDGE, EDGE, 1}, (int[]){0, 0, x}, MPI_ORDER_C, D, &type);
    MPI_Type_commit(&type);
    return type;
}

static void make_faces(void) {
    inner = face_at(1);
    ghost = face_at(EDGE - 1);
}

static void free_faces(void) {
    MPI_Type_free(&inner);
    MPI_Type_free(&ghost);
}

// subarray makes the type of the face to send anew.
static void subarray(long i) {
    MPI_Type_free(&inner);
    inner = face_at(1);
}

static void exchange_faces(void) { MPI_Sendrecv(sendbuf, 1, inner, peer, 0, recvbuf, 1, ghost, peer, 0, WORLD, MPI_STATUS_IGNORE); }
static void face(long i) { exchange_faces(); }

static double from_sides(long i) { return value(neighbor(i / n + 1), i); }
static double ghosts(long i) { return i % EDGE == EDGE - 1 ? from_peer(i - (EDGE - 2)) : 0; }

#define WITH_FACES .fixed = EDGE * EDGE, .open = make_faces, .close = free_faces

const struct kernel halo_kernels[] = {
    {"halo", BYTES, SIDES, SIDES, halo, from_sides},
    {"halo-persistent", BYTES, SIDES, SIDES, start_halo, from_sides, .open = init_halo, .close = free_halo},
    {"face", DOUBLES, EDGE, EDGE, face, ghosts, WITH_FACES},
    {"subarray", DOUBLES, EDGE, EDGE, subarray, ghosts, WITH_FACES, .after = exchange_faces},
    {NULL},
};
