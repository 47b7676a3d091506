/* A stub of the part of Windows that games use to play a sound. */
#pragma once
#include <windows.h>

#define PlaySound(...) stub_succeeds()
#define PlaySoundA(...) stub_succeeds()
#define sndPlaySound(...) stub_succeeds()
