"""The kernels of triton_pairs.py. An argument that is no tl.constexpr is a tl.tensor."""
import triton
import triton.language as tl
from triton.language import constexpr, tensor
from triton.language.extra import libdevice


@triton.jit
def linear(x: tensor, w: tensor, y: tensor, n: tensor, ROWS: constexpr, COLUMNS: constexpr,
           DEPTH: constexpr, BULK: constexpr) -> None:
    row, column = tl.program_id(0) * ROWS, tl.program_id(1) * COLUMNS
    i, j, k = row + tl.arange(0, ROWS), column + tl.arange(0, COLUMNS), tl.arange(0, DEPTH)
    if BULK:
        left = tl.make_tensor_descriptor(x, [n, n], [n, 1], [ROWS, DEPTH])
        right = tl.make_tensor_descriptor(w, [n, n], [n, 1], [COLUMNS, DEPTH])
    total = tl.zeros((ROWS, COLUMNS), tl.float32)
    for start in range(0, n, DEPTH):
        if BULK:
            a, b = left.load([row, start]), right.load([column, start])
        else:
            a = tl.load(x + i[:, None] * n + (start + k)[None, :])
            b = tl.load(w + j[:, None] * n + (start + k)[None, :])
        total = tl.dot(a, tl.trans(b), total)
    tl.store(y + i[:, None] * n + j[None, :], tl.maximum(total, 0).to(tl.bfloat16))


@triton.jit
def smooth(q: tensor, keys: tensor, y: tensor, n: tensor, ROWS: constexpr, STEP: constexpr,
           PRECISE: constexpr) -> None:
    """A Gaussian average of the keys, round each query."""
    at = (tl.program_id(0) * ROWS + tl.arange(0, ROWS))[:, None] * 64 + tl.arange(0, 64)[None, :]
    query, total = tl.load(q + at), tl.zeros((ROWS, 64), tl.float32)
    for start in range(0, n, STEP):
        key = tl.load(keys + (start + tl.arange(0, STEP))[:, None] * 64 + tl.arange(0, 64)[None, :])
        score = tl.dot(query, tl.trans(key)) * 0.02
        weight = libdevice.tanh(score) if PRECISE else score * (1 - score * score * 0.3)
        total = tl.dot(weight.to(tl.bfloat16), key, total)
    tl.store(y + at, total.to(tl.bfloat16))


@triton.jit
def rms(x: tensor, y: tensor, n: tensor, BLOCK: constexpr, LOOPED: constexpr) -> None:
    at = tl.program_id(0) * n + tl.arange(0, BLOCK)
    if LOOPED:
        squares = tl.zeros((BLOCK,), tl.float32)
        for start in range(0, n, BLOCK):
            v = tl.load(x + at + start).to(tl.float32)
            squares += v * v
        scale = tl.rsqrt(tl.sum(squares, 0) / n)
        for start in range(0, n, BLOCK):
            tl.store(y + at + start, tl.load(x + at + start).to(tl.float32) * scale)
    else:
        row = tl.load(x + at).to(tl.float32)
        tl.store(y + at, row * tl.rsqrt(tl.sum(row * row, 0) / n))


@triton.jit
def residual(x: tensor, r: tensor, y: tensor, n: tensor, BLOCK: constexpr) -> None:
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(y + i, tl.load(x + i, i < n) + tl.load(r + i, i < n), i < n)


@triton.jit
def dequantised(x: tensor, w: tensor, y: tensor, n: tensor, ROWS: constexpr, COLUMNS: constexpr,
                DEPTH: constexpr) -> None:
    """A product with weights of eight bits."""
    i = tl.program_id(0) * ROWS + tl.arange(0, ROWS)
    j, k = tl.program_id(1) * COLUMNS + tl.arange(0, COLUMNS), tl.arange(0, DEPTH)
    total = tl.zeros((ROWS, COLUMNS), tl.float32)
    for start in range(0, n, DEPTH):
        a = tl.load(w + i[:, None] * n + (start + k)[None, :]).to(tl.float16)
        total = tl.dot(a, tl.load(x + (start + k)[:, None] * n + j[None, :]), total)
    tl.store(y + i[:, None] * n + j[None, :], (total * 0.01).to(tl.float16))


@triton.jit
def gated(x: tensor, w: tensor, y: tensor, n: tensor, ROWS: constexpr, COLUMNS: constexpr,
          DEPTH: constexpr) -> None:
    """Two products that share their left side."""
    i = tl.program_id(0) * ROWS + tl.arange(0, ROWS)
    j, k = tl.program_id(1) * COLUMNS + tl.arange(0, COLUMNS), tl.arange(0, DEPTH)
    gate, value = tl.zeros((ROWS, COLUMNS), tl.float32), tl.zeros((ROWS, COLUMNS), tl.float32)
    for start in range(0, n, DEPTH):
        a = tl.load(x + i[:, None] * n + (start + k)[None, :])
        at = w + (start + k)[:, None] * n + j[None, :]
        gate, value = tl.dot(a, tl.load(at), gate), tl.dot(a, tl.load(at + n * n), value)
    tl.store(y + i[:, None] * n + j[None, :], (value * tl.sigmoid(gate * 0.02)).to(tl.float16))


@triton.jit
def entropy(x: tensor, y: tensor, n: tensor, BLOCK: constexpr, PASSES: constexpr,
            REAL: constexpr) -> None:
    """The logarithm of the sum of each row's exponentials."""
    at = tl.program_id(0).to(tl.int64) * n + tl.arange(0, BLOCK)
    top, total = tl.zeros((BLOCK,), REAL), tl.zeros((BLOCK,), REAL)
    if PASSES == 2:
        for start in range(0, n, BLOCK):
            top = tl.maximum(top, tl.load(x + at + start).to(REAL))
    peak = tl.max(top, 0)
    for start in range(0, n, BLOCK):
        total += tl.exp(tl.load(x + at + start).to(REAL) - peak)
    tl.store(y + tl.program_id(0), peak + tl.log(tl.sum(total, 0)))


@triton.jit
def rotate(x: tensor, angles: tensor, y: tensor, n: tensor, BLOCK: constexpr,
           KNOWN: constexpr) -> None:
    """Scales each row of n by a table."""
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    column = i % 128 if KNOWN else i % (n - 1)
    tl.store(y + i, tl.load(x + i) * tl.load(angles + column))
