C     Fixed form, with buffers of several types and ranks.
      PROGRAM FIXED
      INCLUDE 'mpif.h'
      DOUBLE PRECISION X(2)
      CALL MPI_INIT(IERR)
      CALL MPI_COMM_RANK(MPI_COMM_WORLD, ME, IERR)
      N = ME + 1
      X(2) = N
      CALL MPI_BCAST(N, 1, MPI_INTEGER, 1, MPI_COMM_WORLD, IERR)
      CALL MPI_BCAST(X, 2, MPI_DOUBLE_PRECISION, 1, MPI_COMM_WORLD,
     &               IERR)
      IF (N .EQ. 2 .AND. X(2) .EQ. 2 .AND. MPI_WTICK() .LT. 1) THEN
         PRINT '(A, I1, A)', 'rank ', ME, ' passed'
      END IF
      CALL MPI_FINALIZE(IERR)
      END
