"""The little of the CUDA driver that it takes to run PTX."""
import ctypes
from collections.abc import Sequence
from ctypes import byref, c_float, c_int, c_size_t, c_uint64, c_void_p

Argument = c_uint64 | c_int | c_float


class Gpu:
    def __init__(self) -> None:
        self.driver = ctypes.CDLL("libcuda.so.1")
        self.device, context = c_int(), c_void_p()
        self.call("cuInit", 0)
        self.call("cuDeviceGet", byref(self.device), 0)
        self.call("cuDevicePrimaryCtxRetain", byref(context), self.device)
        self.call("cuCtxSetCurrent", context)

    def call(self, function: str, *arguments: object) -> None:
        error = getattr(self.driver, function)(*arguments)
        if error:
            raise RuntimeError(f"{function} failed with error {error}")

    def name(self) -> str:
        name = ctypes.create_string_buffer(256)
        self.call("cuDeviceGetName", name, len(name), self.device)
        return name.value.decode()

    def load(self, ptx: bytes) -> c_void_p:
        module = c_void_p()
        self.call("cuModuleLoadData", byref(module), ptx)
        return module

    def kernel(self, module: c_void_p, name: str) -> c_void_p:
        kernel = c_void_p()
        self.call("cuModuleGetFunction", byref(kernel), module, name.encode())
        return kernel

    def allocate(self, size: int) -> int:
        address = c_uint64()
        self.call("cuMemAlloc_v2", byref(address), c_size_t(size))
        return address.value

    def write(self, address: int, contents: bytes) -> None:
        self.call("cuMemcpyHtoD_v2", c_uint64(address), contents, c_size_t(len(contents)))

    def read(self, address: int, size: int) -> bytes:
        contents = ctypes.create_string_buffer(size)
        self.call("cuMemcpyDtoH_v2", contents, c_uint64(address), c_size_t(size))
        return contents.raw

    def launch(self, kernel: c_void_p, blocks: int, threads: int,
               arguments: Sequence[Argument]) -> None:
        pointers = (c_void_p * len(arguments))(*map(ctypes.addressof, arguments))
        self.call("cuLaunchKernel", kernel, blocks, 1, 1, threads, 1, 1, 0, None, pointers, None)
