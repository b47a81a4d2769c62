"""The playable example on a screen of its own, with real key and mouse events."""

import subprocess
from contextlib import ExitStack, contextmanager

from PIL import ImageGrab

from .paths import BIN
from .programs import assert_no_faults, environment
from .waiting import PATIENCE_S, wait_until

PROGRAM = BIN / "paddock-example"
BACKDROP = (0x24, 0x44, 0x3C)
HEALTH_BAR = (0xC8, 0x3C, 0x38)
SHADE = (0x14, 0x1A, 0x22)


class Example:
    """For a `with` block, which begins once it has joined `main`, or else at its first screen. Its
    kept files go in `folder`."""

    def __init__(self, folder, *arguments, size=(960, 540), fps=6, joins=True):
        self._joins = joins
        self._folder = folder
        self._log_path = folder / "example.log"
        self._size = size
        self._arguments = [*arguments, "--width", size[0], "--height", size[1], "--fps", fps]

    def __enter__(self):
        with ExitStack() as stack:
            geometry = "{}x{}x24".format(*self._size)
            command = ["Xvfb", "-displayfd", "1", "-screen", "0", geometry, "-nolisten", "tcp"]
            command.append("-noreset")  # or it refuses clients for a moment after each picture
            screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
            stack.callback(screen.terminate)
            self._display = f":{int(screen.stdout.readline())}"
            self._start()
            stack.callback(self._stop)
            self.wait_for_first_screen()
            self.xdotool("search", "--sync", "--name", "^Paddock$", "windowfocus", "--sync")
            if self._joins:
                self.xdotool("key", "Return")
                self.wait_for_line("Joined")
                self.wait_for_hud()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *failure):
        self._stack.close()

    def _start(self):
        variables = environment(
            DISPLAY=self._display,
            SDL_VIDEODRIVER="x11",
            XDG_DATA_HOME=str(self._folder),
            LP_NUM_THREADS="0",
            ASAN_OPTIONS="detect_leaks=0",  # Mesa's
        )
        with open(self._log_path, "wb") as log:
            command = [PROGRAM, *map(str, self._arguments)]
            self._process = subprocess.Popen(command, stdout=log, stderr=log, env=variables)

    def _stop(self):
        self._process.terminate()
        status = self._process.wait(PATIENCE_S)
        assert_no_faults(self.log())
        assert status == 0, self.log()

    def log(self):
        """Its joins, and every line that its feed has shown."""
        return self._log_path.read_text()

    def wait_for_line(self, text):
        """Waits until the feed has shown this."""

        def shown():
            assert self._process.poll() is None, self.log()
            return text in self.log()

        wait_until(shown, f"{text!r} in {self._log_path}")

    def wait_for_first_screen(self):
        """Waits until it asks where to play."""

        def shown():
            assert self._process.poll() is None, self.log()
            return self.share(BACKDROP, tolerance=0) > 0.3

        wait_until(shown, "the first screen")

    def type_line(self, text, *opening_keys):
        """Presses the keys that ask for a line, and gives it once its box shows. Not by night."""
        middle, top = self._size[0] // 2, self._size[1] - 110

        def has_box():
            return self.share(SHADE, (middle - 40, top + 1, middle + 40, top + 4), 20) == 1

        wait_until(lambda: not has_box(), "no line to be asked for")
        self.xdotool("key", "--delay", 50, *opening_keys)
        wait_until(has_box, "a line to be asked for")
        self.xdotool("type", "--", text)
        self.xdotool("key", "Return")

    def wait_for_hud(self):
        """Waits until the world is drawn."""
        wait_until(lambda: self.share(HEALTH_BAR, tolerance=0) > 0.001, "the HUD")

    def xdotool(self, *arguments):
        """Sends events, such as ("key", "Tab")."""
        command = ["xdotool", *map(str, arguments)]
        variables = environment(DISPLAY=self._display)
        subprocess.run(command, env=variables, check=True, timeout=PATIENCE_S)

    @contextmanager
    def holding(self, key):
        """Keeps a key down, or a mouse button by its number."""
        device = "mouse" if isinstance(key, int) else "key"
        self.xdotool(f"{device}down", key)
        try:
            yield
        finally:
            self.xdotool(f"{device}up", key)

    def picture(self):
        """What is on the screen."""
        return ImageGrab.grab(xdisplay=self._display)

    def share(self, colour, area=None, tolerance=12):
        """How much of the screen, or of (left, top, right, bottom), has nearly this colour."""
        picture = self.picture().crop(area)
        pixels = picture.width * picture.height
        near = sum(
            count
            for count, seen in picture.getcolors(pixels)
            if all(abs(ours - theirs) <= tolerance for ours, theirs in zip(colour, seen))
        )
        return near / pixels
