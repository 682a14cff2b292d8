INCLUDE pico/memory.x
