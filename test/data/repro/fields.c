/* A freestanding DLL with an export and a load configuration whose stamp is not zero. */
__declspec(dllexport) const char *answer(void)
{
    return "forty-two";
}

__attribute__((aligned(8))) const unsigned _load_config_used[64] = {256, 0x5F5E1000};
