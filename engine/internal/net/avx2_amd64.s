//go:build avx2

#include "go_asm.h"
#include "textflag.h"

#define EACH(do) do(0, Y0); do(1, Y1); do(2, Y2); do(3, Y3); do(4, Y4); do(5, Y5); do(6, Y6); do(7, Y7)
#define LOAD(i, sum) VMOVDQU (32*i)(R8), sum
#define ADD(i, sum) VPMOVZXWD (16*i)(SI)(AX*1), Y9; VPMADDWD Y8, Y9, Y9; VPADDD Y9, sum, sum
#define STORE(i, sum) VMOVDQU sum, (32*i)(R8); VPMAXSD Y10, sum, sum; VPSRAD $const_hiddenShift, sum, sum; VMOVDQU sum, (32*i)(DI)

// func accumulate(sums, hidden *Layer, rows [][WideWidth]int16, inputs []Input)
// It makes 64 units in each pass over the inputs, and does not check their indexes.
TEXT ·accumulate(SB), NOSPLIT, $0-64
	MOVQ  sums+0(FP), R8
	MOVQ  hidden+8(FP), DI
	MOVQ  rows_base+16(FP), SI
	MOVQ  $(const_WideWidth/64), DX
	VPXOR Y10, Y10, Y10

pass:
	EACH(LOAD)
	MOVQ inputs_base+40(FP), BX
	MOVQ inputs_len+48(FP), CX
	JMP  test

input:
	MOVL         Input_Index(BX), AX
	IMULQ        $(2*const_WideWidth), AX
	VPBROADCASTD Input_Value(BX), Y8
	EACH(ADD)
	ADDQ         $Input__size, BX

test:
	DECQ CX
	JGE  input
	EACH(STORE)
	ADDQ $(2*64), SI
	ADDQ $(4*64), DI
	ADDQ $(4*64), R8
	DECQ DX
	JNZ  pass
	VZEROUPPER
	RET

// func dotProduct(hidden *Layer, row *[WideWidth]int16) int32
TEXT ·dotProduct(SB), NOSPLIT, $0-20
	MOVQ  hidden+0(FP), DI
	MOVQ  row+8(FP), SI
	VPXOR Y0, Y0, Y0
	XORQ  AX, AX

eight:
	VPMOVSXWD    (SI)(AX*2), Y1
	VPMULLD      (DI)(AX*4), Y1, Y1
	VPADDD       Y1, Y0, Y0
	ADDQ         $8, AX
	CMPQ         AX, $const_WideWidth
	JLT          eight
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPHADDD      X0, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+16(FP)
	VZEROUPPER
	RET
