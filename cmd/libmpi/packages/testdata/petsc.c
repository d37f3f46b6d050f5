// Solves Poisson's equation on the unit square with the solver that the arguments name.
// Five points differentiate the solution, x(1-x)y(1-y), exactly, so the only error is the solver's.

#include "common.h"

#include <petscksp.h>

enum { SIDE = 63 }; // inner points, of which one is the centre

static double arch(int i) { return (i + 1.0) * (SIDE - i) / ((SIDE + 1) * (SIDE + 1)); }

// assemble deals out the rows with no regard to their owners, so that most travel.
static void assemble(Mat matrix, Vec right, Vec exact) {
	for (int row = rank; row < SIDE * SIDE; row += size) {
		int y = row / SIDE, x = row % SIDE;
		PetscInt columns[] = {row, x > 0 ? row - 1 : -1, x < SIDE - 1 ? row + 1 : -1, y > 0 ? row - SIDE : -1, y < SIDE - 1 ? row + SIDE : -1};
		MUST(MatSetValues(matrix, 1, columns, 5, columns, (PetscScalar[]){4, -1, -1, -1, -1}, INSERT_VALUES));
		MUST(VecSetValue(right, row, 2 * (arch(x) + arch(y)) / ((SIDE + 1) * (SIDE + 1)), INSERT_VALUES));
		MUST(VecSetValue(exact, row, arch(x) * arch(y), INSERT_VALUES));
	}
	MUST(MatAssemblyBegin(matrix, MAT_FINAL_ASSEMBLY) || MatAssemblyEnd(matrix, MAT_FINAL_ASSEMBLY));
	MUST(VecAssemblyBegin(right) || VecAssemblyEnd(right));
	MUST(VecAssemblyBegin(exact) || VecAssemblyEnd(exact));
}

static const char *method(KSP solver) {
	PC preconditioner;
	const char *name;
	MUST(KSPGetPC(solver, &preconditioner) || PCGetType(preconditioner, &name));
	if (strcmp(name, PCLU) == 0)
		MUST(PCFactorGetMatSolverType(preconditioner, &name));
	return name;
}

int main(int argc, char **argv) {
	if (PetscInitialize(&argc, &argv, NULL, NULL))
		return 1;
	introduce();
	Mat matrix;
	Vec right, exact, solution;
	MUST(MatCreateAIJ(PETSC_COMM_WORLD, PETSC_DECIDE, PETSC_DECIDE, SIDE * SIDE, SIDE * SIDE, 5, NULL, 2, NULL, &matrix));
	MUST(MatCreateVecs(matrix, &solution, &right) || VecDuplicate(solution, &exact));
	assemble(matrix, right, exact);

	KSP solver;
	MUST(KSPCreate(PETSC_COMM_WORLD, &solver) || KSPSetOperators(solver, matrix, matrix));
	MUST(KSPSetTolerances(solver, 1e-12, 0, PETSC_DEFAULT, PETSC_DEFAULT) || KSPSetFromOptions(solver));
	MUST(KSPSolve(solver, right, solution));

	PetscInt place;
	PetscReal peak, error;
	MUST(VecMax(solution, &place, &peak));
	MUST(VecAXPY(solution, -1, exact) || VecNorm(solution, NORM_2, &error));
	if (rank == 0)
		printf("%s: peak %.8f at %d, error %.8f\n", method(solver), peak, (int)place, error);
	MUST(KSPDestroy(&solver) || MatDestroy(&matrix) || VecDestroy(&right) || VecDestroy(&exact) || VecDestroy(&solution));
	return PetscFinalize();
}
