"""A file system in an image file, whose power can be cut. It needs root."""

import fcntl
import os
import struct
import subprocess
from contextlib import contextmanager

IMAGE_BYTES = 4 << 30  # sparse
LOOP_MAJOR = 7
EXT4_IOC_SHUTDOWN = 0x8004587D  # _IOR('X', 125, __u32)
EXT4_GOING_FLAGS_NOLOGFLUSH = 2


def _run(*command):
    subprocess.run(command, check=True)


class Disk:
    """Mounted on `folder`, which must be empty, until the ExitStack closes."""

    def __init__(self, stack, folder):
        self.folder = folder
        self._image = folder.with_suffix(".img")
        with open(self._image, "xb") as image:
            stack.callback(self._image.unlink)
            image.truncate(IMAGE_BYTES)
        _run("mkfs.ext4", "-q", self._image)
        stack.callback(self._unmount)
        self._mount()

    def _mount(self):
        _run("mount", "-o", "loop,noinit_itable", self._image, self.folder)

    def _unmount(self):
        """This frees the loop device too."""
        if self.folder.is_mount():
            _run("umount", self.folder)

    def flush(self):
        _run("sync", "--file-system", self.folder)

    def cut_power(self):
        """Nothing more reaches the image: neither cached data nor the journal."""
        root = os.open(self.folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            device = os.fstat(root).st_dev
            if os.major(device) != LOOP_MAJOR or device == self._image.stat().st_dev:
                raise RuntimeError(f"{self.folder} is not on our image, so it is left alone")
            fcntl.ioctl(root, EXT4_IOC_SHUTDOWN, struct.pack("I", EXT4_GOING_FLAGS_NOLOGFLUSH))
        finally:
            os.close(root)

    @contextmanager
    def unmounted(self):
        """Afterwards it holds only what had reached the image."""
        self._unmount()
        try:
            yield
        finally:
            self._mount()
