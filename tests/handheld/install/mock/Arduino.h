// Stands in for the board. What the PC receives goes to standard output, and what the test should know to standard error.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <string>

static std::mt19937 generator;
inline long random(long least, long beyond) { return least + (long)(generator() % (unsigned long)(beyond - least)); }
static unsigned long clock_ms;
inline unsigned long millis() { return clock_ms; }
inline void delay(unsigned long pause) { clock_ms += pause; }

struct Port {
  bool is_open = false, is_read = true;
  int waiting = 0;  // bytes that the PC has not taken
  unsigned long opened_at = 0;

  void open() {
    if (!is_open) opened_at = millis();
    is_open = is_read = true;
    waiting = 0;
  }
  explicit operator bool() const { return is_open; }
  int availableForWrite() const { return 256 - waiting; }
  void println(const char *text = "") { print((text + std::string("\r\n")).c_str()); }
  void print(const char *text) {
    if (!is_open || (int)strlen(text) > availableForWrite()) fputs("waited\n", stderr);
    if (!is_read) waiting += (int)strlen(text);
    if (is_open && millis() > opened_at + 100) fputs(text, stdout);  // the PC drops what comes as it opens the port
  }
};
static Port Serial;

struct Display {
  int size = 1, x = 0, y = 0;

  void fillScreen(uint16_t) {}
  void fillRect(int, int, int, int, uint16_t) {}
  void setTextColor(uint16_t) {}
  void setTextSize(int to) { size = to; }
  void setCursor(int across, int down) { x = across, y = down; }
  void print(const char *text) { fprintf(stderr, "shown\t%d\t%d\t%d\t%s\n", x, y, size, text); }
};
