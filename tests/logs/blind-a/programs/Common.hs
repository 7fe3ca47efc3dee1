-- | These helpers are shared by all the programs.
module Common where

import Control.Concurrent
import Control.Exception
import Control.Monad
import Data.Bits
import Data.IORef
import Data.List
import Debug.Trace
import GHC.Clock
import GHC.Conc
import Text.Printf

mix :: Int -> Int
mix x = let y = (x `xor` (x `shiftR` 29)) * 6364136223846793005 + 1442695040888963407
        in (y `xor` (y `shiftR` 32)) .&. maxBound

-- | This hashes for about the given number of microseconds, and allocates a little as it goes.
digest :: Int -> Int -> Int
digest us seed = foldl' xor 0 (blocks us seed)
{-# NOINLINE digest #-}

blocks :: Int -> Int -> [Int]
blocks 0 _ = []
blocks n s = let t = rounds (350 :: Int) s in t `seq` t : blocks (n - 1) t
  where rounds 0 x = x
        rounds k x = rounds (k - 1) $! mix x
{-# NOINLINE blocks #-}

work :: Int -> Int -> IO Int
work us seed = evaluate (digest us seed)

-- | This starts a thread, labelled unless the name is empty, and returns the action that joins it.
spawn :: String -> IO a -> IO (IO a)
spawn = spawnWith forkIO

spawnWith :: (IO () -> IO ThreadId) -> String -> IO a -> IO (IO a)
spawnWith fork name act = do
  box <- newEmptyMVar
  t <- fork (act >>= putMVar box)
  unless (null name) (labelThread t name)
  return (takeMVar box)

together :: [(String, IO a)] -> IO [a]
together jobs = mapM (uncurry spawn) jobs >>= sequence

type Timings = IORef [Double]

-- | This runs an action as a span, and notes how long it took.
timed :: Timings -> Int -> String -> IO a -> IO a
timed ref n label act = do
  t0 <- getMonotonicTime
  traceEventIO ("START " ++ show n ++ " " ++ label)
  r <- act
  traceEventIO ("STOP " ++ show n ++ " " ++ label)
  t1 <- getMonotonicTime
  atomicModifyIORef' ref (\ts -> (t1 - t0 : ts, ()))
  return r

withTimings :: (Timings -> IO a) -> IO ()
withTimings body = do
  ref <- newIORef []
  _ <- body ref
  ts <- sort <$> readIORef ref
  let at p = 1000 * ts !! ((length ts - 1) * p `div` 100)
  printf "spans p50 %.2f p99 %.2f max %.2f ms\n" (at 50) (at 99) (at 100)
