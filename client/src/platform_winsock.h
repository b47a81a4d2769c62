/* The Windows side of platform.c, which alone includes it. platform_posix.h has the same names, and
 * says what each promises. */
#pragma once

#include "core/basics.h"

#define WIN32_LEAN_AND_MEAN
#include <winsock2.h>
#include <ws2tcpip.h>

#include <mswsock.h>
#include <windows.h>

#define NO_SOCKET INVALID_SOCKET

typedef SOCKET OsSocket;
typedef volatile LONG OsFlags;

typedef struct {
    void (*run)(void *argument);
    void *argument;
} OsJob;

/* The DLL stays loaded, as a thread may still be waiting for the resolver or a server. */
static bool os_start(void)
{
    static const WCHAR in_this_module[] = L"";
    HMODULE module;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       in_this_module, &module);
    WSADATA details;
    return WSAStartup(MAKEWORD(2, 2), &details) == 0;
}

static void os_stop(void)
{
    WSACleanup();
}

static double os_seconds(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER per_second;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&per_second);
    return (double)count.QuadPart / (double)per_second.QuadPart;
}

static int os_last_error(void)
{
    return WSAGetLastError();
}

static OsSocket os_socket_open(int family)
{
    OsSocket opened =
        WSASocketW(family, SOCK_DGRAM, IPPROTO_UDP, NULL, 0, WSA_FLAG_NO_HANDLE_INHERIT);
    if (opened == NO_SOCKET)
        return NO_SOCKET;
    u_long never_blocks = 1;
    ioctlsocket(opened, FIONBIO, &never_blocks);

    /* Otherwise each ICMP "port unreachable" fails a later receive. */
    BOOL reports_resets = FALSE;
    DWORD returned = 0;
    WSAIoctl(opened, SIO_UDP_CONNRESET, &reports_resets, sizeof reports_resets, NULL, 0, &returned,
             NULL, NULL);
    return opened;
}

static void os_socket_close(OsSocket opened)
{
    closesocket(opened);
}

static void os_poll(struct pollfd *entries, size_t count)
{
    WSAPoll(entries, (ULONG)count, 0);
}

static long os_raise_flags(OsFlags *flags, long raised)
{
    return InterlockedOr(flags, raised);
}

static DWORD WINAPI run_job(void *job)
{
    ((OsJob *)job)->run(((OsJob *)job)->argument);
    return 0;
}

static bool os_run_detached(OsJob *job)
{
    HANDLE thread = CreateThread(NULL, 0, run_job, job, 0, NULL);
    if (thread)
        CloseHandle(thread);
    return thread != NULL;
}
