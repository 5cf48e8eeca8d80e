"""As much of lgpio as gpiozero and the back end use."""

import header

BOTH_EDGES, RISING_EDGE, FALLING_EDGE = 3, 1, 2
SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
chips = {0: (32, "gpio-brcmstb@107d508500"), 4: (54, "pinctrl-rp1")}
_modes = {}
_running = set()


class error(Exception):
    pass


def gpiochip_open(chip):
    if header.forbidden:
        raise error("can not open gpiochip")
    return chip


def gpio_get_chip_info(chip):
    return [0, chips[chip][0], f"gpiochip{chip}", chips[chip][1]]


def gpio_claim_input(chip, pin, flags=0):
    if pin in header.busy:
        raise error("GPIO busy")
    _modes[pin] = flags
    header.outputs.discard(pin)


def gpio_claim_output(chip, pin):
    _modes[pin] = 2
    header.outputs.add(pin)


def gpio_get_mode(chip, pin):
    return _modes[pin]


def gpio_read(chip, pin):
    return header.levels.get(pin, _modes[pin] == SET_PULL_UP)


def gpio_write(chip, pin, level):
    header.levels[pin] = level


def tx_pwm(chip, pin, frequency, duty, offset=0, cycles=0):
    if cycles:
        header.queued.append((frequency, duty, cycles))
        if len(header.queued) > 10:
            raise error("TX queue full")
    elif frequency:
        _running.add(pin)
        header.tones[pin] = frequency if duty else 0
    elif header.queued or pin in _running:
        header.queued.clear()
        _running.discard(pin)
        header.tones[pin] = 0
    else:
        raise error("bad PWM micros")


def gpio_free(chip, pin):
    pass


def gpiochip_close(chip):
    pass
