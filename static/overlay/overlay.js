// Every script of the overlay, which the server sends as one file. The socket comes last, since it
// announces the first frame as it loads.

import "./count.js";
import "../live/identify.js";
import "../sound/sound.js";
import "../live/regions.js";
import "../live/clock.js";
import "../live/socket.js";
