// SPDX-License-Identifier: GPL-2.0
/*
 * A GPIO chip with switches on it, and an I2C bus with a panel on it, for the guest's kernel.
 * Drive and read them through /sys/module/bench/parameters and /sys/kernel/debug/bench-i2c.
 */
#include <linux/debugfs.h>
#include <linux/gpio/driver.h>
#include <linux/i2c.h>
#include <linux/module.h>
#include <linux/pinctrl/pinconf-generic.h>
#include <linux/vmalloc.h>

#define LOG_SIZE (8 << 20)
#define BUZZER 19

static unsigned long grounded, driven_high, outputs, pulled_up, buzzer_cycles;
static bool plugged = true, panel_on;
module_param(grounded, ulong, 0644);
module_param(driven_high, ulong, 0444);
module_param(buzzer_cycles, ulong, 0644);
module_param(plugged, bool, 0644);
module_param(panel_on, bool, 0644);

/* An open switch reads high only if its pull-up was really asked for. */
static int get(struct gpio_chip *chip, unsigned int pin)
{
	return test_bit(pin, &driven_high) || (test_bit(pin, &pulled_up) && !test_bit(pin, &grounded));
}

static void set(struct gpio_chip *chip, unsigned int pin, int level)
{
	if (pin == BUZZER && level && !test_bit(pin, &driven_high))
		buzzer_cycles++;
	assign_bit(pin, &driven_high, level && test_bit(pin, &outputs));
}

static int as_input(struct gpio_chip *chip, unsigned int pin)
{
	clear_bit(pin, &outputs);
	set(chip, pin, 0);
	return 0;
}

static int as_output(struct gpio_chip *chip, unsigned int pin, int level)
{
	set_bit(pin, &outputs);
	set(chip, pin, level);
	return 0;
}

static int direction(struct gpio_chip *chip, unsigned int pin)
{
	return test_bit(pin, &outputs) ? GPIO_LINE_DIRECTION_OUT : GPIO_LINE_DIRECTION_IN;
}

static int configure(struct gpio_chip *chip, unsigned int pin, unsigned long config)
{
	int kind = pinconf_to_config_param(config);

	if (kind != PIN_CONFIG_BIAS_PULL_UP && kind != PIN_CONFIG_BIAS_PULL_DOWN &&
	    kind != PIN_CONFIG_BIAS_DISABLE)
		return -ENOTSUPP;
	assign_bit(pin, &pulled_up, kind == PIN_CONFIG_BIAS_PULL_UP);
	return 0;
}

static struct gpio_chip chip = {
	.label = "pinctrl-bcm2835", .owner = THIS_MODULE, .base = -1, .ngpio = 54,
	.get = get, .set = set, .direction_input = as_input, .direction_output = as_output,
	.get_direction = direction, .set_config = configure,
};

/* Each write is logged as its length, then its bytes. A read gives the status byte. */
static struct debugfs_blob_wrapper log;

static int transfer(struct i2c_adapter *bus, struct i2c_msg *messages, int count)
{
	for (struct i2c_msg *m = messages; m < messages + count; m++) {
		u8 *end = log.data + log.size;

		if (!plugged || m->addr != 0x3c || m->len > 255 || log.size + 256 > LOG_SIZE)
			return -EREMOTEIO;
		if (m->flags & I2C_M_RD) {
			memset(m->buf, panel_on ? 0x06 : 0x46, m->len);
			continue;
		}
		if (m->len > 1 && m->buf[0] == 0 && (m->buf[1] | 1) == 0xaf)
			panel_on = m->buf[1] == 0xaf;
		*end = m->len;
		memcpy(end + 1, m->buf, m->len);
		log.size += 1 + m->len;
	}
	return count;
}

static u32 functionality(struct i2c_adapter *bus)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static const struct i2c_algorithm algorithm = { .master_xfer = transfer, .functionality = functionality };
static struct i2c_adapter bus = { .owner = THIS_MODULE, .name = "bench", .nr = 1, .algo = &algorithm };

static int __init start(void)
{
	log.data = vmalloc(LOG_SIZE);
	if (!log.data)
		return -ENOMEM;
	debugfs_create_blob("bench-i2c", 0444, NULL, &log);
	return gpiochip_add_data(&chip, NULL) ?: i2c_add_numbered_adapter(&bus);
}

module_init(start);
MODULE_LICENSE("GPL");
